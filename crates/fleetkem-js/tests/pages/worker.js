import { PrivateKey, init } from "/node_modules/fleetkem/x-wing.js";

await init();
const key = PrivateKey.generate();
const { ciphertext, secret } = key.publicKey.encapsulate();
postMessage(`${key.algorithm.name}: ${String(key.decapsulate(ciphertext)) === String(secret)}`);
