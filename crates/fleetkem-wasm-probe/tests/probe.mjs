// The algorithms of the WebAssembly module that FLEETKEM_WASM names.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.env.FLEETKEM_WASM));
const wasm = instance.exports;

// New pages, which the module knows nothing of: a table of words, and then the buffers.
const PAGE = 65536;
const table = wasm.memory.grow(2) * PAGE;
const words = new Uint32Array(wasm.memory.buffer, table, 8);
const memory = Buffer.from(wasm.memory.buffer);

function call(operation, index, inputs, outputLengths) {
  let next = table + words.byteLength;
  const buffers = [...inputs, ...outputLengths.map((length) => Buffer.alloc(length, 0xa5))];
  const placed = buffers.map((buffer, at) => {
    const place = memory.subarray(next, next + buffer.length);
    place.set(buffer);
    words.set([next, buffer.length], 2 * at);
    // The gap varies the alignment.
    next += buffer.length + 1;
    return place;
  });
  operation(index, table);
  return placed.slice(inputs.length).map((place) => Buffer.from(place));
}

export const algorithms = Array.from({ length: wasm.count() }, (_, index) => {
  wasm.describe(index, table);
  const [name, nameLen, seedLen, coinsLen, pkLen, skLen, ctLen, ssLen] = words;
  return {
    name: memory.toString("utf8", name, name + nameLen),
    seedLen,
    coinsLen,
    ctLen,
    keygen: (seed) => call(wasm.keygen, index, [seed], [pkLen, skLen]),
    encapsulate: (pk, coins) => call(wasm.encapsulate, index, [coins, pk], [ctLen, ssLen]),
    decapsulate: (sk, ct) => call(wasm.decapsulate, index, [sk, ct], [ssLen])[0],
  };
});
