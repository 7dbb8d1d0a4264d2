// The entry point "fleetkem", which has everything.

export { type Algorithm, algorithm, algorithms, backend } from "./algorithms.js";
export type { Bytes } from "./arguments.js";
export { decapsulateMany, encapsulateMany, keygenMany } from "./batches.js";
export { init } from "./engine.js";
export * from "./errors.js";
export { Decryptor, Encryptor, type MessageOptions, type SuiteOptions } from "./hpke.js";
export * from "./key-files.js";
export * from "./keys.js";
export type { Encapsulation } from "./parts.js";
