// Key files. The library's own tests cover the formats; these cover the way to them.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as fleetkem from "fleetkem";

import { data, hex, same } from "./common.js";

const { KeyFileError, PrivateKey, loadPrivateKey, loadPublicKey } = fleetkem;
await fleetkem.init();

const stored = (name, kind) => String(data(`compatibility/${name}.${kind}`));

test("every stored key is read, and written back as it was", () => {
  for (const { name } of fleetkem.algorithms()) {
    const key = loadPrivateKey(stored(name, "key"));
    assert.equal(key.algorithm.name, name);
    assert.equal(loadPrivateKey(key.toDer()).toPem(), stored(name, "key"));
    assert.equal(loadPublicKey(key.publicKey.toDer()).toPem(), stored(name, "pub"));
  }
});

test("so are the other stored formats", () => {
  for (const file of ["openssl-pbkdf2.key", "openssl-scrypt.key", "both.key", "X-Wing.identity"]) {
    const key = loadPrivateKey(data(`formats/${file}`), { password: "stored" });
    assert.equal(key.toPem(), stored(key.algorithm.name, "key"), file);
  }
  const key = loadPrivateKey(data("formats/X-Wing.identity"));
  assert.equal(key.toAge(), String(data("formats/X-Wing.identity")));
  assert.equal(key.publicKey.toAge(), String(data("formats/X-Wing.recipient")));
});

test("the forms of a private key", () => {
  const key = loadPrivateKey(data("formats/both.key"));
  assert.equal(key.toPem({ form: "both" }), String(data("formats/both.key")));
  assert.equal(key.toPem({ form: "seed" }), key.toPem());
  const expanded = loadPrivateKey(key.toDer({ form: "expanded" }));
  same(loadPrivateKey(expanded.toPem()).toBytes(), key.toBytes());
  assert.throws(() => expanded.toPem({ form: "seed" }), fleetkem.NoSeedError);
  assert.throws(() => key.toPem({ form: "short" }), TypeError);
});

test("a key under a password opens only with it", () => {
  const key = PrivateKey.generate();
  const pem = key.toPem({ password: "pässword" });
  assert.match(pem, /^-----BEGIN ENCRYPTED PRIVATE KEY/);
  same(loadPrivateKey(pem, { password: Buffer.from("pässword") }).toSeed(), key.toSeed());
  assert.throws(() => loadPrivateKey(pem), { name: "KeyFileError", message: /encrypted/ });
  const wrong = () => loadPrivateKey(data("formats/openssl-pbkdf2.key"), { password: "other" });
  assert.throws(wrong, fleetkem.WrongPasswordError);
});

test("a password that would be ignored is refused", () => {
  const key = PrivateKey.generate("X-Wing");
  for (const options of [
    "words",
    { passphrase: "words" },
    { password: undefined },
    { password: null },
  ]) {
    assert.throws(() => key.toPem(options), TypeError);
  }
  assert.throws(() => key.toAge({ password: "words" }), TypeError);
  assert.throws(() => key.toPem({ password: "" }), KeyFileError);
});

test("lists", () => {
  const keys = ["X-Wing", "HQC-1-v5.1", "ML-KEM-768"].map((it) => PrivateKey.generate(it));
  const listOf = ([first, second, third]) =>
    `# ours\n${first.toAge()}${second.toPem()}${third.toAge()}`;
  const [identities, recipients] = [listOf(keys), listOf(keys.map((it) => it.publicKey))];
  assert.deepEqual(
    fleetkem.loadPrivateKeys(identities).map((it) => it.toSeed()),
    keys.map((it) => it.toSeed()),
  );
  assert.deepEqual(
    fleetkem.loadPublicKeys(recipients).map((it, i) => it.equals(keys[i].publicKey)),
    [true, true, true],
  );
  assert.throws(() => loadPrivateKey(identities), /several keys/);
  assert.throws(() => loadPublicKey(recipients), /several keys/);
  assert.equal(fleetkem.loadPrivateKeys(identities, { password: "unused" }).length, 3);
  assert.equal(fleetkem.loadPublicKeys(recipients.replace("\nage1", "\n# age1")).length, 2);
  const damaged = recipients.replace("\nage1pq1", "\nage1pq1q");
  assert.throws(() => fleetkem.loadPublicKeys(damaged), {
    name: "KeyFileError",
    message: /^line 2/,
  });
});

test("text as people save it", () => {
  const pem = stored("ML-KEM-768", "pub");
  for (const file of [
    `\ufeff${pem.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\ufeff${pem}`, "utf16le"),
  ]) {
    assert.equal(loadPublicKey(file).toPem(), pem);
  }
  assert.equal(
    loadPublicKey(hex(loadPublicKey(pem).toBytes()), { algorithm: "mlkem768" }).toPem(),
    pem,
  );
});

test("a file that is not the key wanted is refused, with its cause", () => {
  const [secret, open] = [stored("ML-KEM-768", "key"), stored("ML-KEM-768", "pub")];
  for (const [message, work] of [
    [/empty/, () => loadPrivateKey("")],
    [/too large/, () => loadPrivateKey(new Uint8Array(2 ** 30))],
    [/this is a private key/, () => loadPublicKey(secret)],
    [/this is a public key/, () => loadPrivateKey(open)],
    [/wrong algorithm/, () => loadPublicKey(open, { algorithm: "X-Wing" })],
    [/algorithm/, () => loadPublicKey(loadPublicKey(open).toBytes())],
  ]) {
    assert.throws(work, { name: "KeyFileError", message });
  }
  const der = loadPrivateKey(secret).toDer();
  for (let length = 0; length < der.length; length++) {
    assert.throws(() => loadPrivateKey(der.subarray(0, length)), KeyFileError);
  }
});
