// HPKE's single messages in each package, with X-Wing and HKDF-SHA256. Each loader takes a cipher's
// name and a private key's seed, and makes its key objects once. It returns `seal`, `open`, and the
// conversions `toMessage` and `fromMessage` between what those two use and `enc` followed by the rest.

const ENC_LEN = 1120;

const joined = (...parts) => Buffer.concat(parts.map((it) => new Uint8Array(it)));

async function ours(aead, seed) {
  const { PrivateKey, init } = await import("fleetkem");
  await init();
  const key = PrivateKey.fromSeed("X-Wing", seed);
  return {
    seal: (text) => key.publicKey.encrypt(text, { aead }),
    open: (message) => key.decrypt(message, { aead }),
    toMessage: (message) => message,
    fromMessage: (message) => message,
  };
}

/** `hpke`, whose KEM is Web Crypto's. `parts` is the package that gives the KDF and the cipher. */
const hpke = (parts) => async (aead, seed, publicBytes) => {
  const { CipherSuite, KEM_MLKEM768_X25519 } = await import("hpke");
  const { KDF_HKDF_SHA256, ...ciphers } = await import(parts);
  const cipher = ciphers[`AEAD_${aead.replace("-Poly", "Poly").replaceAll("-", "_")}`];
  const suite = new CipherSuite(KEM_MLKEM768_X25519, KDF_HKDF_SHA256, cipher);
  const pair = {
    privateKey: await suite.DeserializePrivateKey(seed),
    publicKey: await suite.DeserializePublicKey(publicBytes),
  };
  return {
    seal: (text) => suite.Seal(pair.publicKey, text),
    open: (sealed) => suite.Open(pair, sealed.encapsulatedSecret, sealed.ciphertext),
    toMessage: (sealed) => joined(sealed.encapsulatedSecret, sealed.ciphertext),
    fromMessage: (message) => ({
      encapsulatedSecret: message.slice(0, ENC_LEN),
      ciphertext: message.slice(ENC_LEN),
    }),
  };
};

async function hpkeCore(aead, seed, publicBytes) {
  const { Aes128Gcm, Aes256Gcm, CipherSuite, HkdfSha256 } = await import("@hpke/core");
  const { Chacha20Poly1305 } = await import("@hpke/chacha20poly1305");
  const { XWing } = await import("@hpke/hybridkem-x-wing");
  const Cipher = { "AES-128-GCM": Aes128Gcm, "AES-256-GCM": Aes256Gcm }[aead] ?? Chacha20Poly1305;
  const suite = new CipherSuite({ kem: new XWing(), kdf: new HkdfSha256(), aead: new Cipher() });
  const recipientKey = await suite.kem.deserializePrivateKey(seed);
  const recipientPublicKey = await suite.kem.deserializePublicKey(publicBytes);
  return {
    seal: (text) => suite.seal({ recipientPublicKey }, text),
    open: ({ enc, ct }) => suite.open({ recipientKey, enc }, ct),
    toMessage: ({ enc, ct }) => joined(enc, ct),
    fromMessage: (message) => ({ enc: message.slice(0, ENC_LEN), ct: message.slice(ENC_LEN) }),
  };
}

export const HPKE = {
  fleetkem: ours,
  hpke: hpke("hpke"),
  "@panva/hpke-noble": hpke("@panva/hpke-noble"),
  "@hpke/core": hpkeCore,
};
