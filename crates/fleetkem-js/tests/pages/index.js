// The browser's half of browser.test.js, which compares what this posts.
const hex = (bytes) => Array.from(bytes, (it) => it.toString(16).padStart(2, "0")).join("");

/** The text that a page shows, once it has any. */
async function textOf(src) {
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src }));
  const text = () => frame.contentDocument?.body?.innerText.trim();
  while (!text()) await new Promise((resolve) => setTimeout(resolve, 20));
  return text();
}

async function run() {
  const fleetkem = await import("/node_modules/fleetkem/fleetkem.js");
  await fleetkem.init();
  const { cases, message, pages } = await (await fetch("/cases.json")).json();
  const replies = cases.map(({ pem, ciphertext }) => {
    const key = fleetkem.loadPrivateKey(pem);
    const sent = key.publicKey.encapsulate();
    const opened = key.decapsulate(Uint8Array.from(ciphertext));
    return { opened: hex(opened), ciphertext: hex(sent.ciphertext), secret: hex(sent.secret) };
  });
  const key = fleetkem.loadPrivateKey(cases[0].pem);
  const echo = hex(key.publicKey.encrypt(key.decrypt(Uint8Array.from(message))));
  const worker = new Worker("worker.js", { type: "module" });
  const { data } = await new Promise((onmessage, onerror) =>
    Object.assign(worker, { onmessage, onerror }),
  );
  return { replies, echo, worker: data, texts: await Promise.all(pages.map(textOf)) };
}

const result = await run().catch((error) => ({ error: String(error.stack ?? error.type) }));
await fetch("/", { method: "POST", body: JSON.stringify(result) });
