// Opens a page in a headless browser, for the tests and the benchmark.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };

function optionsOf(browser, profile) {
  if (browser.includes("firefox")) return ["--headless", "--no-remote", "--profile", profile];
  return [
    ..."--headless --disable-gpu --disable-quic --no-first-run --disable-sync".split(" "),
    ..."--disable-background-networking --disable-component-update".split(" "),
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    `--user-data-dir=${profile}`,
  ];
}

/** Serves the current folder on this machine, opens `page`, and returns what it posts as JSON. */
export async function visit(browser, page, seconds) {
  let deliver, fail;
  const posted = new Promise((...settle) => ([deliver, fail] = settle));
  const server = createServer(async (request, response) => {
    if (request.method === "POST") {
      deliver(await json(request));
      return response.end();
    }
    // Parsing has resolved any "..".
    const path = join(".", new URL(request.url, "http://localhost").pathname);
    const file = await readFile(path).catch(() => undefined);
    response.writeHead(file ? 200 : 404, {
      "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
      // An isolated page has the finer clock.
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    response.end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const profile = await mkdtemp(join(tmpdir(), "fleetkem-browser-"));
  const url = `http://127.0.0.1:${server.address().port}/${page}`;
  const child = spawn(browser, [...optionsOf(browser, profile), url], { stdio: "ignore" });
  const ended = once(child, "exit").then(() => fail(new Error(`${browser} ended early`)), fail);
  const timer = setTimeout(() => fail(new Error(`${page} posted nothing`)), 1000 * seconds);
  try {
    return await posted;
  } finally {
    clearTimeout(timer);
    child.kill();
    await ended;
    server.close().closeAllConnections();
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
