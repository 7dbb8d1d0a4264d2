// Loading the WebAssembly module and calling it. `src/host.rs` is the other side.

/// <reference lib="esnext.disposable" preserve="true" />

import packed from "packed-module";

import * as errors from "./errors.js";
import { natively } from "./native-cipher.js";

/** In the order of `Kind` in `src/failure.rs`. */
const CLASSES = [
  errors.FleetkemError,
  errors.UnknownAlgorithmError,
  errors.LengthError,
  errors.InvalidKeyError,
  errors.InvalidCiphertextError,
  errors.DecryptionError,
  errors.KeyFileError,
  errors.WrongPasswordError,
  errors.NoSeedError,
  errors.RandomError,
  errors.OutOfMemoryError,
];

/** A byte string for the module. Text goes as UTF-8. */
export type Input = Uint8Array | string;
type Result = Uint8Array | string | number;

/** One instance of the module, with the call that is under way. */
class Instance {
  exports: WebAssembly.Exports = {};
  inputs: Uint8Array[] = [];
  results: Result[] = [];
  failure?: { kind: number; index: number };
  randomFailure?: ErrorOptions;
  isBusy = false;
  #view = new Uint8Array();

  /** Growing the memory empties the views of it. */
  memory(): Uint8Array<ArrayBuffer> {
    if (this.#view.length === 0) {
      this.#view = new Uint8Array((this.exports.memory as WebAssembly.Memory).buffer);
    }
    return this.#view;
  }

  imports(): WebAssembly.Imports {
    // An address from 2 GiB up arrives as a negative number.
    const at = (start: number, length: number) =>
      this.memory().subarray(start >>> 0, (start >>> 0) + length);
    const host = {
      length: () => Math.min(this.inputs[0].length, 2 ** 31),
      take: (place: number) => this.memory().set(this.inputs.shift()!, place >>> 0),
      bytes: (start: number, length: number) => void this.results.push(at(start, length).slice()),
      text: (start: number, length: number) =>
        void this.results.push(new TextDecoder().decode(at(start, length))),
      number: (value: number) => void this.results.push(value >>> 0),
      fail: (kind: number, index: number) => void (this.failure = { kind, index }),
      random: (place: number, length: number) => {
        try {
          crypto.getRandomValues(at(place, length));
          return true;
        } catch (cause) {
          this.randomFailure = { cause };
          return false;
        }
      },
    };
    if (!FULL) return { host };
    const cipher = (isSealing: number, fields: number) => {
      const places = new Uint32Array(this.memory().buffer, fields >>> 0, 10);
      const field = (i: number) => at(places[2 * i], places[2 * i + 1]);
      const [aead, key, nonce, aad, prefix] = [0, 1, 2, 3, 4].map(field);
      const message = { isSealing: isSealing !== 0, aead, key, nonce, aad, prefix };
      const output = natively(message, this.inputs[0]);
      if (output) this.results.push(output);
      return output !== undefined;
    };
    return { host: { ...host, cipher } };
  }

  /** The error that the module has reported. */
  error({ kind, index }: { kind: number; index: number }): errors.FleetkemError {
    const Class = CLASSES[kind];
    const message =
      Class === errors.OutOfMemoryError
        ? "the module's memory is full: an input is too large, or too many keys await free()"
        : (this.results.pop() as string);
    const error = new Class(message, Class === errors.RandomError ? this.randomFailure : {});
    return index < 0 ? error : Object.assign(error, { index });
  }
}

let compiled: WebAssembly.Module | undefined;
let loading: Promise<void> | undefined;
let current: Instance | undefined;

/**
 * Loads the module. Await it once; every other call is then synchronous. Further calls do nothing.
 *
 * @param module The bytes of the entry point's `.wasm` file, or its `WebAssembly.Module`, for a platform that compiles
 * no WebAssembly at run time. Without it, the copy inside the JavaScript is used.
 */
export function init(module?: object): Promise<void> {
  loading ??= load(module).catch((cause: unknown) => {
    loading = undefined;
    throw new errors.InitError(
      "cannot load the module: it needs WebAssembly with SIMD, " +
        `and 'wasm-unsafe-eval' under a content security policy (${cause})`,
      { cause },
    );
  });
  return loading;
}

async function load(given: object | undefined): Promise<void> {
  const module =
    given instanceof WebAssembly.Module
      ? given
      : await WebAssembly.compile((given as BufferSource | undefined) ?? (await unpack()));
  const instance = new Instance();
  instance.exports = (await WebAssembly.instantiate(module, instance.imports())).exports;
  if (!instance.exports.summary || "full_name" in instance.exports !== FULL) {
    throw new TypeError("it is not this entry point's module");
  }
  [compiled, current] = [module, instance];
}

/** Compressing before base64 keeps the download as small as that of the bare module. */
async function unpack(): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(packed);
  const gzipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
  // Node takes longer to load `Response`, which would collect the stream, than to do all the rest.
  const module = new Uint8Array(new DataView(gzipped.buffer).getUint32(text.length - 4, true));
  const reader = new Blob([gzipped])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  for (let filled = 0; filled < module.length;) {
    const part = (await reader.read()).value!;
    module.set(part, filled);
    filled += part.length;
  }
  return module;
}

function running(): Instance {
  if (current) return current;
  if (!compiled) throw new errors.InitError("the module is not loaded: await init() first");
  const instance = new Instance();
  instance.exports = new WebAssembly.Instance(compiled, instance.imports()).exports;
  return (current = instance);
}

/** Calls an export with its parameters and its byte strings, and returns its results. */
export function call<Results extends Result[]>(
  name: string,
  parameters: (number | Handle)[],
  inputs: Input[] = [],
): Results {
  const instance = running();
  const exported = instance.exports[name] as (...numbers: number[]) => void;
  if (instance.isBusy) throw new errors.FleetkemError("the module was called from within itself");
  const numbers = parameters.map((it) => (typeof it === "number" ? it : it.address()));
  const bytes = inputs.map((it) => (typeof it === "string" ? new TextEncoder().encode(it) : it));
  instance.inputs = [...bytes];
  instance.isBusy = true;
  try {
    try {
      exported(...numbers);
    } catch (cause) {
      // No destructor has run, and the heap may be half changed.
      current = undefined;
      instance.memory().fill(0);
      throw new errors.FleetkemError(
        `the module stopped, and every private key and context in it is wiped (${cause})`,
        { cause },
      );
    }
    if (instance.failure) throw instance.error(instance.failure);
    return instance.results as Results;
  } finally {
    instance.isBusy = false;
    instance.inputs = [];
    instance.results = [];
    instance.failure = undefined;
    // Text may be a password or a key, and its encoding is our own copy.
    inputs.forEach((it, i) => typeof it === "string" && bytes[i].fill(0));
  }
}

/** Where a secret lies, and the export that wipes it. It has no instance once that has been done. */
interface Place {
  instance?: Instance;
  readonly address: number;
  readonly wiper: string;
}

function wipe(place: Place): void {
  if (current && place.instance === current) call(place.wiper, [place.address]);
  place.instance = undefined;
}

const collector = new FinalizationRegistry(wipe);

/** Owns a secret in the module's memory, until `free()` or its own collection. */
export class Handle {
  readonly #place: Place;

  constructor(address: number, wiper: string) {
    this.#place = { instance: current, address, wiper };
    collector.register(this, this.#place, this.#place);
  }

  address(): number {
    if (!current || this.#place.instance !== current) {
      const cause = this.#place.instance ? "when the module stopped" : "by free()";
      throw new errors.FreedError(`the key or context was wiped ${cause}`);
    }
    return this.#place.address;
  }

  free(): void {
    wipe(this.#place);
    collector.unregister(this.#place);
  }
}

/** The base of what holds a secret in the module's memory. */
export abstract class Wipeable implements Disposable {
  /** Wipes it. Any later use throws `FreedError`. */
  abstract free(): void;
  /** The same as `free()`, for `using`. */
  declare [Symbol.dispose]: () => void;
}

// Where the engine has no such symbol, compilers use the registered one.
Object.defineProperty(Wipeable.prototype, Symbol.dispose ?? Symbol.for("Symbol.dispose"), {
  value(this: Wipeable) {
    this.free();
  },
});
