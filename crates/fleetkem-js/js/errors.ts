// The errors. No message holds a secret. Every entry point imports this one file, so `instanceof`
// works across them.

/** The base of this package's errors. An argument of the wrong type is a `TypeError` instead. */
export class FleetkemError extends Error {
  override name = "FleetkemError";
  /** Which item of a batch was bad, counting from 0. */
  declare index?: number;
}

/** `init()` has not finished, or the engine cannot run the module. */
export class InitError extends FleetkemError {
  override name = "InitError";
}

/** A name is unknown or unfinished, or the entry point or HPKE lacks the algorithm. */
export class UnknownAlgorithmError extends FleetkemError {
  override name = "UnknownAlgorithmError";
}

/** A raw key, a seed, a ciphertext or another input has the wrong length. */
export class LengthError extends FleetkemError {
  override name = "LengthError";
}

/** A key of the right length failed a check: it is damaged, or of another algorithm. */
export class InvalidKeyError extends FleetkemError {
  override name = "InvalidKeyError";
}

/** A hybrid's ciphertext holds a point that is not on its curve, or has small order. */
export class InvalidCiphertextError extends FleetkemError {
  override name = "InvalidCiphertextError";
}

/** A message does not open: it was changed, or is for another key or other options. */
export class DecryptionError extends FleetkemError {
  override name = "DecryptionError";
}

/** A key file is malformed, needs a password or is not the key wanted; or cannot be written. */
export class KeyFileError extends FleetkemError {
  override name = "KeyFileError";
}

/** The password does not open the key. */
export class WrongPasswordError extends KeyFileError {
  override name = "WrongPasswordError";
}

/** The key was made from its expanded form, from which no seed can be recovered. */
export class NoSeedError extends FleetkemError {
  override name = "NoSeedError";
}

/** `crypto.getRandomValues` is missing, or failed. */
export class RandomError extends FleetkemError {
  override name = "RandomError";
}

/** The module's memory cannot grow. */
export class OutOfMemoryError extends FleetkemError {
  override name = "OutOfMemoryError";
}

/** The key or the context has been wiped. */
export class FreedError extends FleetkemError {
  override name = "FreedError";
}
