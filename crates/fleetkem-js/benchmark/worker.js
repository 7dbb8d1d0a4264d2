// The JavaScript rows of scripts/bench's table of jobs. lab/bench/harness/src/lib.rs has the protocol.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { createInterface } from "node:readline";

import { PrivateKey, PublicKey, decapsulateMany, encapsulateMany, keygenMany } from "fleetkem";

import { CONTENDERS } from "./contenders.js";
import { HPKE } from "./hpke.js";
import { WARM_UP_MS, checked, sample } from "./measure.js";

const CIPHERS = ["AES-128-GCM", "AES-256-GCM", "ChaCha20-Poly1305"];

/** The peers of one exchange, by the names that they have in the table and among the contenders. */
const PEERS = {
  "ML-KEM-768": {
    "node:crypto": "built in: node:crypto",
    "@oqs/liboqs-js": "@oqs/liboqs-js",
    pqclean: "pqclean, native addon",
    "@noble/post-quantum": "@noble/post-quantum",
  },
  "X-Wing": {
    "node:crypto": "built in: Web Crypto",
    "libsodium-wrappers": "libsodium-wrappers",
    "@noble/post-quantum": "@noble/post-quantum",
  },
};

/** The others take several times as long for the large jobs. */
const CAN_WIN = ["fleetkem", "node:crypto", "hpke"];

const inBatches = (name) => (count) => {
  const keys = keygenMany(name, count);
  const sent = encapsulateMany(keys.map((it) => PublicKey.fromBytes(name, it.publicKey.toBytes())));
  const ciphertexts = sent.map((it) => it.ciphertext);
  const received = decapsulateMany(keys, ciphertexts);
  for (const key of keys) key.free();
  return [sent.at(-1).secret, received.at(-1)];
};

/** Asynchronous exchanges overlap, on the engine's pool of threads. */
const repeated = (exchange) => async (count) =>
  (await Promise.all(Array.from({ length: count }, exchange))).at(-1);

async function* exchanges(name) {
  for (const [who, contender] of Object.entries({ fleetkem: "fleetkem", ...PEERS[name] })) {
    const exchange = await checked(await CONTENDERS[name][contender](), who);
    await sample(exchange, WARM_UP_MS);
    yield [`One exchange, ${name}`, who, "exchange", exchange];
    if (!CAN_WIN.includes(who)) continue;
    const batch = who === "fleetkem" ? inBatches(name) : repeated(exchange);
    await sample(await checked(() => batch(200), who), WARM_UP_MS);
    yield [`10,000 exchanges, ${name}`, who, "exchange", () => batch(10_000)];
  }
}

async function* messages(cipher, size, length) {
  const [seed, text] = [32, length].map((it) => new Uint8Array(randomBytes(it)));
  const ours = await HPKE.fleetkem(cipher, seed);
  const publicBytes = PrivateKey.fromSeed("X-Wing", seed).publicKey.toBytes();
  for (const [who, load] of Object.entries(HPKE)) {
    if (length > 100 && !CAN_WIN.includes(who)) continue;
    const { seal, open, toMessage, fromMessage } = await load(cipher, seed, publicBytes);
    const sealed = fromMessage(ours.seal(text));
    for (const opened of [await open(sealed), ours.open(toMessage(await seal(text)))]) {
      assert(Buffer.from(opened).equals(text), `${who} and fleetkem disagree on ${cipher}`);
    }
    const steps = { encrypt: () => seal(text), decrypt: () => open(sealed) };
    for (const [step, run] of Object.entries(steps)) {
      await sample(run, WARM_UP_MS / 2);
      yield [`HPKE, ${size}, ${cipher}`, who, step, run];
    }
  }
}

async function nanoseconds(run, calls) {
  const start = process.hrtime.bigint();
  for (let i = 0; i < calls; i++) {
    const result = run();
    if (result instanceof Promise) await result;
  }
  return process.hrtime.bigint() - start;
}

const jobs = [
  ...CIPHERS.map((it) => messages(it, "100 bytes", 100)),
  ...CIPHERS.map((it) => messages(it, "16 MiB", 16 << 20)),
  ...Object.keys(PEERS).map(exchanges),
];
const cases = [];
for (const job of jobs) cases.push(...(await Array.fromAsync(job)));
for (const [job, who, step] of cases) console.log(`case\t${job}\t${who}\tfrom JavaScript\t${step}`);
console.log();

for await (const request of createInterface({ input: process.stdin })) {
  const [verb, number, count] = request.split(/\s+/);
  const run = cases[number].at(-1);
  // Other workers have had the caches since the last sample.
  if (verb === "time") await nanoseconds(run, Math.floor(count / 4));
  console.log(verb === "time" ? String(await nanoseconds(run, Number(count))) : "-");
}
