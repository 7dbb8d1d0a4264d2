// The exchange, and what it refuses, in every entry point.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";

import * as fleetkem from "fleetkem";

import { SMALL, flipped, hex, same, withRandom } from "./common.js";

const { FreedError, InvalidKeyError, LengthError, UnknownAlgorithmError } = fleetkem;
await fleetkem.init();

for (const [specifier, name] of [["fleetkem", "ML-KEM-768"], ["fleetkem", "X-Wing"], ...SMALL]) {
  // The query makes it a copy that no other test has initialised.
  const fresh = (label) => import(`${import.meta.resolve(specifier)}?${name}-${label}`);
  const entry = await fresh("shared");
  await entry.init();
  const { PrivateKey, PublicKey } = entry;
  const key = PrivateKey.generate(name);
  const { ciphertext, secret } = key.publicKey.encapsulate();

  /** Also checks that the module and its keys still work afterwards. */
  function refuses(work, expected) {
    assert.throws(work, expected);
    same(key.decapsulate(ciphertext), secret);
  }

  describe(`${name} in ${specifier}`, () => {
    test("nothing works before init, which can be repeated, and retried after a failure", async () => {
      const other = await fresh("late");
      assert.throws(() => other.PrivateKey.generate(name), {
        name: "InitError",
        message: /await init/,
      });
      await assert.rejects(other.init(new Uint8Array(8)), fleetkem.InitError);
      await Promise.all([other.init(), other.init()]);
      const kept = other.PrivateKey.fromSeed(name, key.toSeed());
      await other.init();
      same(kept.decapsulate(ciphertext), secret);
    });

    test("init takes the module's file, or the compiled module", async () => {
      const path = specifier.includes("/") ? `${specifier}.wasm` : "fleetkem/fleetkem.wasm";
      const file = readFileSync(new URL(import.meta.resolve(path)));
      for (const module of [file, new WebAssembly.Module(file)]) {
        const other = await fresh(module.constructor.name);
        await other.init(module);
        same(other.PrivateKey.fromBytes(name, key.toBytes()).decapsulate(ciphertext), secret);
      }
    });

    test("keys and secrets are new each time", () => {
      assert.ok(!PrivateKey.generate(name).publicKey.equals(key.publicKey));
      assert.notEqual(hex(key.publicKey.encapsulate().secret), hex(secret));
    });

    test("a name may be spelt loosely, but must be known", () => {
      assert.equal(entry.algorithm(name.toLowerCase().replaceAll("-", "_")), key.algorithm);
      for (const bad of ["", "ML-KEM", "Kyber768", "\ud800", "x".repeat(1e6)]) {
        refuses(() => PrivateKey.generate(bad), UnknownAlgorithmError);
      }
      for (const bad of [null, 768, {}, secret]) refuses(() => PrivateKey.generate(bad), TypeError);
    });

    test("any view or buffer will do as bytes", () => {
      const shifted = new Uint8Array([0, ...ciphertext, 0]);
      const foreign = runInNewContext("Uint8Array").from(ciphertext);
      const views = [shifted.subarray(1, -1), new DataView(shifted.buffer, 1, ciphertext.length)];
      for (const it of [
        ...views,
        Buffer.from(ciphertext),
        ciphertext.buffer,
        foreign,
        foreign.buffer,
      ]) {
        same(key.decapsulate(it), secret);
      }
    });

    test("a wrong length or type is refused", () => {
      for (const [use, good] of [
        [(it) => PublicKey.fromBytes(name, it), key.publicKey.toBytes()],
        [(it) => PrivateKey.fromBytes(name, it), key.toBytes()],
        [(it) => PrivateKey.fromSeed(name, it), key.toSeed()],
        [(it) => key.decapsulate(it), ciphertext],
      ]) {
        for (const length of [0, good.length - 1, good.length + 1, 2 ** 30]) {
          refuses(() => use(new Uint8Array(length)), LengthError);
        }
        for (const bad of [undefined, null, good.length, [...good], "a".repeat(good.length)]) {
          refuses(() => use(bad), TypeError);
        }
      }
      refuses(() => new PrivateKey(), TypeError);
      refuses(() => new PublicKey(), TypeError);
    });

    test("a bad key or point is refused, and another wrong ciphertext is rejected implicitly", () => {
      const outOfRange = key.publicKey.toBytes().fill(255, 0, 2);
      refuses(() => PublicKey.fromBytes(name, outOfRange), InvalidKeyError);
      assert.notEqual(hex(key.decapsulate(flipped(ciphertext, 0))), hex(secret));
      if (name === "X-Wing") {
        refuses(
          () => key.decapsulate(ciphertext.slice().fill(0, -32)),
          fleetkem.InvalidCiphertextError,
        );
        return;
      }
      const withBadHash = flipped(key.toBytes(), key.algorithm.privateKeyLen - 33);
      refuses(() => PrivateKey.fromBytes(name, withBadHash), {
        name: "InvalidKeyError",
        message: /hash/,
      });
      const withoutSecret = key.toBytes().fill(0, 0, 384);
      refuses(() => PrivateKey.fromBytes(name, withoutSecret), {
        name: "InvalidKeyError",
        message: /trial/,
      });
      refuses(() => PrivateKey.fromBytes(name, key.toBytes()).toSeed(), fleetkem.NoSeedError);
    });

    test("a key shares no bytes with its caller, and prints none", () => {
      const given = Buffer.from(key.publicKey.toBytes());
      const copy = PublicKey.fromBytes(name, given);
      for (const it of [given, copy.toBytes(), key.toBytes(), key.toSeed()]) it.fill(0);
      assert.ok(copy.equals(key.publicKey));
      same(PrivateKey.fromSeed(name, key.toSeed()).decapsulate(ciphertext), secret);
      assert.doesNotMatch(inspect(key, { depth: 9, showHidden: true }), /Uint8Array/);
    });

    test("a freed key is refused, even after another has taken its place", () => {
      for (const method of ["free", Symbol.dispose]) {
        const freed = PrivateKey.generate(name);
        freed[method]();
        const next = PrivateKey.fromSeed(name, key.toSeed());
        freed[method]();
        refuses(() => freed.decapsulate(ciphertext), FreedError);
        refuses(() => freed.toSeed(), FreedError);
        same(next.decapsulate(ciphertext), secret);
        assert.equal(freed.publicKey.encapsulate().secret.length, 32);
      }
    });

    test("more keys can be in use than stay prepared", () => {
      const keys = Array.from({ length: 140 }, () => PrivateKey.generate(name));
      for (let round = 0; round < 3; round++) {
        for (const it of keys) {
          const sent = it.publicKey.encapsulate();
          same(it.decapsulate(sent.ciphertext), sent.secret);
        }
      }
    });

    test("a generator that fails, is missing or calls back is a RandomError", () => {
      const cause = new Error("no entropy");
      const failing = () => {
        throw cause;
      };
      for (const work of [() => PrivateKey.generate(name), () => key.publicKey.encapsulate()]) {
        refuses(() => withRandom(failing, work), { name: "RandomError", cause });
        refuses(() => withRandom(undefined, work), fleetkem.RandomError);
        refuses(() => withRandom(() => key.free(), work), fleetkem.RandomError);
      }
    });

    if (specifier !== "fleetkem") {
      test("what it lacks is an error that names the whole package", () => {
        const lacking = [
          () => key.toPem(),
          () => key.publicKey.encrypt(secret),
          () => PrivateKey.generate("HQC-1-v5.1"),
        ];
        for (const work of lacking) refuses(work, { message: /import from "fleetkem"/ });
      });
    }
  });
}

test("the table's facts are the keys' own", () => {
  for (const it of fleetkem.algorithms()) {
    const key = fleetkem.PrivateKey.generate(it);
    const { ciphertext, secret } = key.publicKey.encapsulate();
    assert.deepEqual(
      [key.publicKey.toBytes(), key.toBytes(), ciphertext, secret, key.toSeed()].map(
        (b) => b.length,
      ),
      [it.publicKeyLen, it.privateKeyLen, it.ciphertextLen, it.sharedSecretLen, it.seedLen],
    );
  }
  const { name, family, revision, standing, claimedSecurity, caveat, oid } =
    fleetkem.PrivateKey.generate().algorithm;
  assert.deepEqual(
    [name, family, revision, standing, claimedSecurity, caveat, oid],
    [
      "ML-KEM-768",
      "ML-KEM",
      "FIPS 203",
      "standard",
      "NIST category 3",
      null,
      "2.16.840.1.101.3.4.4.2",
    ],
  );
  assert.throws(() => fleetkem.algorithm("Aigis-enc-2"), /Aigis-enc-2-SHAKE or Aigis-enc-2-SM3/);
});
