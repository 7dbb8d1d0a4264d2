// What the tests share. They run outside the checkout, beside the installed package.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The small entry points that were built, each with its algorithm. */
export const SMALL = ["ML-KEM-512", "ML-KEM-768", "ML-KEM-1024", "X-Wing"]
  .map((name) => [`fleetkem/${name.toLowerCase()}`, name])
  .filter(([entry]) => existsSync(new URL(import.meta.resolve(entry))));
assert.ok(SMALL.length > 0);

export const inCheckout = (path) => readFileSync(join(process.env.ROOT, path));
export const data = (path) => inCheckout(`crates/fleetkem/tests/data/${path}`);
export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const unhex = (text) => new Uint8Array(Buffer.from(text, "hex"));
export const utf8 = (text) => new TextEncoder().encode(text);
export const same = (a, b, message) => assert.equal(hex(a), hex(b), message);

/** Repeatable bytes: SHAKE128 of a label. */
export function bytes(label, length) {
  return new Uint8Array(createHash("shake128", { outputLength: length }).update(label).digest());
}

export function flipped(original, at, mask = 1) {
  return original.map((byte, i) => (i === at ? byte ^ mask : byte));
}

/** Runs `work` while `fill` stands in for Web Crypto's generator. */
export function withRandom(fill, work) {
  crypto.getRandomValues = fill;
  try {
    return work();
  } finally {
    delete crypto.getRandomValues;
  }
}

/** Encapsulates with the first of these bytes as its randomness. */
export function encapsulateWith(coins, key) {
  const fill = (place) => place.set(coins.subarray(0, place.length));
  return withRandom(fill, () => key.encapsulate());
}

/** Initialises an entry point, and returns its module's memory. */
export async function initWithMemory(entry) {
  const { instantiate } = WebAssembly;
  let instance;
  WebAssembly.instantiate = async (...given) => (instance = await instantiate(...given));
  await entry.init();
  WebAssembly.instantiate = instantiate;
  return instance.exports.memory;
}
