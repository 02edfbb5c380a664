// fflate is installed with the site's build tools, where tsc does not look.
declare module "fflate" {
  export function zlibSync(data: Uint8Array): Uint8Array;
  export function unzlibSync(data: Uint8Array): Uint8Array;
}
