// Times the contenders in turns, so that a busy spell falls on all alike. It runs in any engine.
import { CONTENDERS } from "./contenders.js";

export const WARM_UP_MS = 400;
const [SAMPLE_MS, SAMPLES] = [1, 150];

/** Returns the exchange, once its two sides have had the same secret. */
export async function checked(exchange, implementation) {
  const [sent, received] = (await exchange()).map((it) => new Uint8Array(it));
  if (sent.length === 32 && String(sent) === String(received)) return exchange;
  throw new Error(`${implementation} does not agree with itself`);
}

/** Calls `run` for about so long, and returns the nanoseconds of one call. */
export async function sample(run, milliseconds) {
  const start = performance.now();
  let [count, elapsed] = [0, 0];
  for (; elapsed < milliseconds; elapsed = performance.now() - start, count++) {
    const result = run();
    if (result instanceof Promise) await result;
  }
  return (1e6 * elapsed) / count;
}

/** Returns a row for each contender that this engine can run, with the first decile of its samples. */
export async function measure() {
  const entrants = [];
  for (const [algorithm, loaders] of Object.entries(CONTENDERS)) {
    for (const [implementation, load] of Object.entries(loaders)) {
      const exchange = await load();
      if (!exchange) continue;
      await sample(await checked(exchange, implementation), WARM_UP_MS);
      entrants.push({ algorithm, implementation, exchange, samples: [] });
    }
  }
  for (let round = 0; round < SAMPLES; round++) {
    for (const { exchange, samples } of entrants) {
      // The others have pushed its code out of the caches.
      await exchange();
      samples.push(await sample(exchange, SAMPLE_MS));
    }
    // Finalizers run only between tasks.
    await new Promise((resolve) => setTimeout(resolve));
  }
  return entrants.map(({ algorithm, implementation, samples }) => {
    const ns = Math.round(samples.sort((a, b) => a - b)[SAMPLES / 10]);
    return { algorithm, implementation, mode: "cold", operation: "exchange", ns };
  });
}
