// Checking what callers pass. No message quotes a value: with two arguments swapped, it may be secret.

import { LengthError } from "./errors.js";

/** A `Uint8Array` or a Node `Buffer`, an `ArrayBuffer`, or any other view of one. */
export type Bytes = ArrayBufferView | ArrayBuffer;

/** What only this package can give to a constructor. */
export const OWN = Symbol();

export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function bytesOf(value: unknown, what: string): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    if (value instanceof Uint8Array) return value;
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  // Unlike `instanceof`, this knows the buffers of another frame.
  if (kindOf(value) === "ArrayBuffer") return new Uint8Array(value as ArrayBuffer);
  throw new TypeError(`the ${what} must be a Uint8Array, not ${kindOf(value)}`);
}

export function exactBytes(value: unknown, what: string, length: number): Uint8Array {
  const bytes = bytesOf(value, what);
  if (bytes.length !== length) {
    throw new LengthError(`wrong ${what} length: ${bytes.length}, expected ${length}`);
  }
  return bytes;
}

export function textOrBytes(value: unknown, what: string): Uint8Array | string {
  return typeof value === "string" ? value : bytesOf(value, what);
}

export function countOf(value: unknown, what: string): number {
  if (typeof value !== "number") throw new TypeError(`the ${what} must be a number`);
  if (!Number.isInteger(value) || value < 0 || value >= 2 ** 31) {
    throw new RangeError(`the ${what} must be a whole number from 0 to 2^31 - 1`);
  }
  return value;
}

/** Refuses an unknown option, as a misspelt `password` would leave a key unprotected. */
export function optionsOf<T extends object>(options: T, ...known: (keyof T & string)[]): T {
  const isKnown = (key: string) => (known as string[]).includes(key);
  if (kindOf(options) !== "Object" || !Object.keys(options).every(isKnown)) {
    throw new TypeError(`the options must be an object with only these: ${known.join(", ")}`);
  }
  return options;
}
