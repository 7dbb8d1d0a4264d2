// What the build supplies to each entry point.

/** Its WebAssembly module, gzipped and in base64. */
declare module "packed-module" {
  const packed: string;
  export default packed;
}

/** Whether it is "fleetkem" itself. The build drops the code that a small entry point cannot reach. */
declare const FULL: boolean;
