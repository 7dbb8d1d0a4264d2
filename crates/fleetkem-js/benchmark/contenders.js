// A cold exchange in each package: a new key, one encapsulation to its public bytes, one decapsulation.
// Each loader returns a function that gives the two secrets, or nothing if this engine lacks it.

const IN_NODE = typeof process === "object";

async function ours(loading, name, finish = (key) => key.free(), receiverOf = (key) => key) {
  const { PrivateKey, PublicKey, init } = await loading;
  await init();
  return () => {
    const key = PrivateKey.generate(name);
    const { ciphertext, secret } = PublicKey.fromBytes(name, key.publicKey.toBytes()).encapsulate();
    const receiver = receiverOf(key, PrivateKey);
    const received = receiver.decapsulate(ciphertext);
    finish(receiver);
    return [secret, received];
  };
}

/** As a program does that keeps only the seed between the steps. */
function fromItsSeed(key, PrivateKey) {
  const seed = key.toSeed();
  key.free();
  return PrivateKey.fromSeed(key.algorithm, seed);
}

const allOfOurs = (name, small) => ({
  fleetkem: () => ours(import("fleetkem"), name),
  "fleetkem, small entry point": () => ours(small(), name),
  "fleetkem, without free()": () => ours(small(), name, () => {}),
  "fleetkem, key made again from its seed": () =>
    ours(import("fleetkem"), name, undefined, fromItsSeed),
});

const noble = (kem) => () => {
  const { publicKey, secretKey } = kem.keygen();
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
  return [sharedSecret, kem.decapsulate(cipherText, secretKey)];
};

async function libsodium(kem) {
  const { default: sodium } = await import("libsodium-wrappers");
  await sodium.ready;
  const [keypair, enc, dec] = ["keypair", "enc", "dec"].map(
    (it) => sodium[`crypto_kem_${kem}_${it}`],
  );
  return () => {
    const { publicKey, privateKey } = keypair();
    const { ciphertext, sharedSecret } = enc(publicKey);
    return [sharedSecret, dec(ciphertext, privateKey)];
  };
}

async function pqclean(loading) {
  const kem = new (await loading).default.KEM("ml-kem-768");
  return () => {
    const { publicKey, privateKey } = kem.keypair();
    const { key, encryptedKey } = kem.generateKey(publicKey);
    return [key, kem.decryptKey(privateKey, encryptedKey)];
  };
}

async function webCrypto(name) {
  const { subtle } = crypto;
  const generate = () => subtle.generateKey(name, false, ["encapsulateBits", "decapsulateBits"]);
  if (!(await generate().catch(() => false))) return undefined;
  return async () => {
    const { publicKey, privateKey } = await generate();
    const bytes = await subtle.exportKey("raw-public", publicKey);
    const theirs = await subtle.importKey("raw-public", bytes, name, true, ["encapsulateBits"]);
    const { ciphertext, sharedKey } = await subtle.encapsulateBits(name, theirs);
    return [sharedKey, await subtle.decapsulateBits(name, privateKey, ciphertext)];
  };
}

export const CONTENDERS = {
  "ML-KEM-768": {
    ...allOfOurs("ML-KEM-768", () => import("fleetkem/ml-kem-768")),
    "@noble/post-quantum": async () =>
      noble((await import("@noble/post-quantum/ml-kem.js")).ml_kem768),
    "@oqs/liboqs-js": async () => {
      // It finds its module by a relative path, and so cannot be bundled.
      const path = "../node_modules/@oqs/liboqs-js/src/algorithms/kem/ml-kem/ml-kem-768.js";
      const kem = await (await import(new URL(path, import.meta.url))).createMLKEM768();
      return () => {
        const { publicKey, secretKey } = kem.generateKeyPair();
        const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
        return [sharedSecret, kem.decapsulate(ciphertext, secretKey)];
      };
    },
    "libsodium-wrappers": () => libsodium("mlkem768"),
    mlkem: async () => {
      const kem = await (await import("mlkem")).createMlKem768();
      return () => {
        const [publicKey, privateKey] = kem.generateKeyPair();
        const [ciphertext, secret] = kem.encap(publicKey);
        return [secret, kem.decap(ciphertext, privateKey)];
      };
    },
    "pqclean, native addon": () => IN_NODE && pqclean(import("pqclean")),
    "pqclean, WebAssembly": () => IN_NODE && pqclean(import("pqclean/wasm/index.js")),
    "built in: node:crypto": async () => {
      const { generateKeyPairSync, createPublicKey, encapsulate, decapsulate } =
        IN_NODE && (await import("node:crypto"));
      if (!encapsulate) return undefined;
      return () => {
        const { publicKey, privateKey } = generateKeyPairSync("ml-kem-768");
        const [format, asymmetricKeyType] = ["raw-public", "ml-kem-768"];
        const key = publicKey.export({ format });
        const theirs = createPublicKey({ key, format, asymmetricKeyType });
        const { ciphertext, sharedKey } = encapsulate(theirs);
        return [sharedKey, decapsulate(privateKey, ciphertext)];
      };
    },
    "built in: Web Crypto": () => webCrypto("ML-KEM-768"),
  },
  "X-Wing": {
    ...allOfOurs("X-Wing", () => import("fleetkem/x-wing")),
    "@noble/post-quantum": async () =>
      noble((await import("@noble/post-quantum/hybrid.js")).ml_kem768_x25519),
    "libsodium-wrappers": () => libsodium("xwing"),
    "@hpke/hybridkem-x-wing": async () => {
      const kem = new (await import("@hpke/hybridkem-x-wing")).XWing();
      return async () => {
        const pair = await kem.generateKeyPair();
        const { enc, sharedSecret } = await kem.encap({ recipientPublicKey: pair.publicKey });
        return [sharedSecret, await kem.decap({ enc, recipientKey: pair })];
      };
    },
    "built in: Web Crypto": () => webCrypto("MLKEM768-X25519"),
  },
  "HQC-1-v5.1": { fleetkem: () => ours(import("fleetkem"), "HQC-1-v5.1") },
  "Aigis-enc-2-SM3": { fleetkem: () => ours(import("fleetkem"), "Aigis-enc-2-SM3") },
};
