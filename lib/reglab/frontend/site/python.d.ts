// The part of python.js that the scripts which tsc checks use.

export function ask(request: object): Promise<unknown>;
export function isReady(): boolean;
export function silence(): string;
export function start(): void;
export function waitUntilReady(): Promise<unknown>;
