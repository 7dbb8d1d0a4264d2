// What the batches share. The module takes a part at a time, so its memory does not grow with a batch.

import { exactBytes, kindOf } from "./arguments.js";

const PART = 64;

/** A new shared secret, and the ciphertext that carries it. */
export interface Encapsulation {
  /** To be sent to the private key's owner. */
  ciphertext: Uint8Array<ArrayBuffer>;
  /** Never to be sent. */
  secret: Uint8Array<ArrayBuffer>;
}

/** Makes an error say which item it is about, in its message and as `index`. */
function about(index: number, error: Error): Error {
  return Object.assign(error, { index, message: `item ${index} of the batch: ${error.message}` });
}

/** Checks every item of a list, before any work is done. */
export function checkEach<T, U>(items: Iterable<T>, check: (item: T) => U): U[] {
  if (typeof items !== "object" || !items?.[Symbol.iterator] || ArrayBuffer.isView(items)) {
    throw new TypeError(`a batch must be a list, not ${kindOf(items)}`);
  }
  return Array.from(items, (item, index) => {
    try {
      return check(item);
    } catch (error) {
      throw about(index, error as Error);
    }
  });
}

export function ciphertextsOf(items: Iterable<unknown>, length: number): Uint8Array[] {
  return checkEach(items, (item) => exactBytes(item, "ciphertext", length));
}

/** Joins the results of `run` on each part of `count` items. */
export function inParts<T>(count: number, run: (start: number, end: number) => T[]): T[] {
  const all: T[] = [];
  for (let start = 0; start < count; start += PART) {
    try {
      all.push(...run(start, Math.min(count, start + PART)));
    } catch (error) {
      const { index } = error as { index?: number };
      throw index === undefined ? error : about(start + index, error as Error);
    }
  }
  return all;
}

/** Makes an item of each `size` results of a call. */
export function grouped<Group extends unknown[], T>(
  results: unknown[],
  size: Group["length"],
  make: (...group: Group) => T,
): T[] {
  const group = (index: number) => results.slice(index * size, (index + 1) * size) as Group;
  return Array.from({ length: results.length / size }, (_, index) => make(...group(index)));
}

export function encapsulation(
  ciphertext: Uint8Array<ArrayBuffer>,
  secret: Uint8Array<ArrayBuffer>,
): Encapsulation {
  return { ciphertext, secret };
}
