export function unpacked(url: string): Promise<Response>;
