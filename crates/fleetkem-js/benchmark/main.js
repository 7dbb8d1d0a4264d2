// Measures in each Node and browser that is named, and prints a table, or after --json the rows.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { basename } from "node:path";

import { visit } from "../tests/browser.js";

const IN_NODE = `import("./benchmark/measure.js").then((it) => it.measure()).then((rows) =>
  process.stdout.write(JSON.stringify(rows), () => process.exit()))`;
const run = (program, ...options) => String(execFileSync(program, options, { stdio: "pipe" }));

const given = process.argv.slice(2);
const rows = [];
for (const program of given.filter((it) => it !== "--json")) {
  const engine = `${basename(program)} ${run(program, "--version").match(/\d+\.\d+/)}`;
  const measured =
    basename(program) === "node"
      ? JSON.parse(run(program, "--eval", IN_NODE))
      : await visit(program, "benchmark/page.html", 300);
  if (!Array.isArray(measured)) throw new Error(`${engine}: ${measured}`);
  rows.push(...measured.map((row) => ({ engine, ...row })));
}

if (given.includes("--json")) {
  console.log(JSON.stringify(rows));
} else {
  console.log(`A cold exchange on ${cpus()[0].model.trim()}: µs, and times fleetkem's`);
  const table = {};
  for (const { engine, algorithm, implementation, ns } of rows) {
    const ours = rows.find((it) => it.engine === engine && it.algorithm === algorithm);
    const line = (table[`${algorithm}: ${implementation}`] ??= {});
    line[engine] = `${Math.round(ns / 1000)} (${(ns / ours.ns).toFixed(2)})`;
  }
  console.table(table);
}
