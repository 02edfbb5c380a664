// The build gzips its large files itself, so that no server has to.

export async function unpacked(address, headers) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers });
}
