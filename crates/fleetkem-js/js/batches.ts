// Batches over many keys. Those over one key are its methods.

import { type Algorithm, algorithm as named, rowOf } from "./algorithms.js";
import { type Bytes, countOf } from "./arguments.js";
import { call } from "./engine.js";
import { InvalidKeyError, LengthError } from "./errors.js";
import { PrivateKey, PublicKey } from "./keys.js";
import {
  type Encapsulation,
  checkEach,
  ciphertextsOf,
  encapsulation,
  grouped,
  inParts,
} from "./parts.js";

type Output = Uint8Array<ArrayBuffer>;

/** What `open` gives for each key, and the algorithm that they must all have. */
function ofOneAlgorithm<Key extends PublicKey | PrivateKey, T>(
  keys: Iterable<Key>,
  open: (key: Key) => T,
): [T[], Algorithm] {
  let first: Algorithm | undefined;
  const opened = checkEach(keys, (key) => {
    const inside = open(key);
    if (key.algorithm === (first ??= key.algorithm)) return inside;
    throw new InvalidKeyError(`a key of ${key.algorithm.name}, but the first is of ${first.name}`);
  });
  // Any will do for no keys.
  return [opened, first ?? named("ML-KEM-768")];
}

/** Makes `count` new keys, sooner than `PrivateKey.generate` would. */
export function keygenMany(algorithm: string | Algorithm, count: number): PrivateKey[] {
  const found = named(algorithm);
  const adopt = (address: number, bytes: Output) => PrivateKey.adopt(found, address, bytes);
  return inParts(countOf(count, "count"), (start, end) =>
    grouped(call("generate_many", [rowOf(found), end - start]), 2, adopt),
  );
}

/** Encapsulates once to each key. They must have one algorithm; one that does not is the error's `index`. */
export function encapsulateMany(keys: Iterable<PublicKey>): Encapsulation[] {
  const [all, algorithm] = ofOneAlgorithm(keys, PublicKey.bytesOf);
  return inParts(all.length, (start, end) => {
    const results = call(
      "encapsulate_to_each",
      [rowOf(algorithm), end - start],
      all.slice(start, end),
    );
    return grouped(results, 2, encapsulation);
  });
}

/**
 * Returns the shared secret of each ciphertext, under the key in the same place. The keys must have
 * one algorithm. A bad item refuses the whole call, and is the error's `index`.
 */
export function decapsulateMany(
  keys: Iterable<PrivateKey>,
  ciphertexts: Iterable<Bytes>,
): Output[] {
  const [handles, algorithm] = ofOneAlgorithm(keys, PrivateKey.handleOf);
  const all = ciphertextsOf(ciphertexts, algorithm.ciphertextLen);
  if (all.length !== handles.length) {
    throw new LengthError(`${handles.length} keys, but ${all.length} ciphertexts`);
  }
  // Only now, as reading the caller's lists could have freed a key.
  const addresses = new DataView(new ArrayBuffer(4 * all.length));
  checkEach(handles.keys(), (i) => addresses.setUint32(4 * i, handles[i].address(), true));
  return inParts(all.length, (start, end) => {
    const inputs = [
      ...all.slice(start, end),
      new Uint8Array(addresses.buffer).subarray(4 * start, 4 * end),
    ];
    return call<Output[]>("decapsulate_with_each", [rowOf(algorithm), end - start], inputs);
  });
}
