// Cargo's runner for a Rust test program on wasm32-unknown-unknown. The program cannot print. A test
// that fails traps, and the exception's stack names it.
import { readFileSync } from "node:fs";

Error.stackTraceLimit = 30;
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
