// The library's table of algorithms, read from the module.

import { kindOf } from "./arguments.js";
import { call } from "./engine.js";
import { UnknownAlgorithmError } from "./errors.js";

/** The facts of one algorithm. Lengths are in bytes. */
export interface Algorithm {
  /** The full name, which means the same bytes for ever. */
  readonly name: string;
  /** The scheme's name, without parameter set or revision. */
  readonly family: string;
  /** The document or implementation whose bytes these are. */
  readonly revision: string;
  /** How far it has come through public review. */
  readonly standing: string;
  /** The security that its designers claim, in their own terms. */
  readonly claimedSecurity: string;
  /** What else to know before choosing it. */
  readonly caveat: string | null;
  /** The object identifier in key files, in dotted form. */
  readonly oid: string;
  readonly publicKeyLen: number;
  readonly privateKeyLen: number;
  readonly ciphertextLen: number;
  readonly sharedSecretLen: number;
  readonly seedLen: number;
}

/** In the order of `facts` in `src/table.rs`. */
const FACTS: (keyof Algorithm)[] = [
  "name",
  "family",
  "revision",
  "standing",
  "claimedSecurity",
  "caveat",
  "oid",
  "publicKeyLen",
  "privateKeyLen",
  "ciphertextLen",
  "sharedSecretLen",
  "seedLen",
];

let table: { backend: string; defaultName: string; rows: readonly Algorithm[] } | undefined;

function readTable(): NonNullable<typeof table> {
  if (table) return table;
  const [backend, defaultName, length] = call<[string, string, number]>("summary", []);
  const rows = Array.from({ length }, (_, row) => {
    const facts = call("facts", [row]).map((fact, i) => [FACTS[i], fact || null]);
    return Object.freeze(Object.fromEntries(facts) as Algorithm);
  });
  return (table = { backend, defaultName, rows: Object.freeze(rows) });
}

/** Returns every algorithm of this entry point. Later releases may add more, anywhere in the list. */
export function algorithms(): readonly Algorithm[] {
  return readTable().rows;
}

/**
 * Finds an algorithm by its full name, ignoring case, "-", "_" and ".".
 *
 * An unfinished name throws `UnknownAlgorithmError` as an unknown one does, because revisions of one
 * scheme have equal sizes and would silently disagree.
 */
export function algorithm(name: string | Algorithm): Algorithm {
  const given = typeof name === "string" ? name : name?.name;
  if (typeof given !== "string") {
    throw new TypeError(`an algorithm must be a name or an Algorithm, not ${kindOf(name)}`);
  }
  const exactly = (wanted: string) => algorithms().find((it) => it.name === wanted);
  if (FULL) return exactly(given) ?? exactly(call<[string]>("full_name", [], [given])[0])!;
  const [only] = algorithms();
  if (given === only.name || letters(given) === letters(only.name)) return only;
  throw new UnknownAlgorithmError(`this entry point has only ${only.name}: import from "fleetkem"`);
}

function letters(name: string): string {
  return name.toLowerCase().replace(/[-_.]/g, "");
}

/** Returns the name of the back end in use: "simd128". */
export function backend(): string {
  return readTable().backend;
}

/** @internal */
export function defaultName(): string {
  return readTable().defaultName;
}

/** @internal The number by which the module knows an algorithm. */
export function rowOf(found: Algorithm): number {
  return algorithms().indexOf(found);
}
