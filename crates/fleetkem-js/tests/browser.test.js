// The package in a real browser: in plain pages, in a worker, and through each bundler that was run.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import * as fleetkem from "fleetkem";

import { visit } from "./browser.js";
import { bytes, hex, same, unhex } from "./common.js";

await fleetkem.init();

for (const browser of process.env.FLEETKEM_BROWSERS.split(" ")) {
  test(`${browser} exchanges with Node`, async () => {
    const keys = fleetkem.algorithms().map((it) => fleetkem.PrivateKey.generate(it));
    const sent = keys.map((key) => key.publicKey.encapsulate());
    const cases = keys.map((key, i) => ({ pem: key.toPem(), ciphertext: [...sent[i].ciphertext] }));
    const text = bytes("text", 100);
    const bundles = readdirSync("bundles").map((it) => `/bundles/${it}/index.html`);
    const pages = ["strict.html", "/example.html", ...bundles];
    const message = [...keys[0].publicKey.encrypt(text)];
    writeFileSync("cases.json", JSON.stringify({ cases, message, pages }));

    const { error, replies, echo, worker, texts } = await visit(
      browser,
      "tests/pages/index.html",
      180,
    );
    assert.ifError(error);
    keys.forEach((key, i) => {
      assert.equal(replies[i].opened, hex(sent[i].secret));
      assert.equal(replies[i].secret, hex(key.decapsulate(unhex(replies[i].ciphertext))));
    });
    same(keys[0].decrypt(unhex(echo)), text);
    assert.equal(worker, "X-Wing: true");
    const [strict, ...examples] = texts;
    assert.match(strict, /^InitError: .*wasm-unsafe-eval/);
    for (const shown of examples) assert.equal(shown, "Both sides have the same secret.");
  });
}
