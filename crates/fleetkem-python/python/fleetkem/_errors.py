"""The exceptions. No message holds a secret."""

from __future__ import annotations


class FleetkemError(Exception):
    """The base of this package's exceptions."""

    index: int | None = None
    """Which item of a batch was bad, counting from 0."""


class UnknownAlgorithmError(FleetkemError, ValueError):
    """A name is unknown or unfinished, or HPKE lacks the algorithm. The message offers others."""


class LengthError(FleetkemError, ValueError):
    """A raw key, a seed, a ciphertext or a pre-shared key has the wrong length."""


class InvalidKeyError(FleetkemError, ValueError):
    """A key of the right length failed a check: it is damaged, or of another algorithm."""


class InvalidCiphertextError(FleetkemError, ValueError):
    """A hybrid's ciphertext holds a point that is not on its curve, or has small order."""


class DecryptionError(FleetkemError, ValueError):
    """A message does not open: it was changed, or is for another key, `info` or `aad`."""


class WrongKeyError(DecryptionError):
    """A file is encrypted to someone else, or under another password."""


class DamagedFileError(DecryptionError):
    """An encrypted file has been changed, or is no age file."""


class TruncatedFileError(DamagedFileError):
    """An encrypted file is cut off, or damaged in its last 64 KiB, which looks the same."""


class KeyFileError(FleetkemError, ValueError):
    """A key file is malformed, needs a password or is not the key wanted; or cannot be written."""


class WrongPasswordError(KeyFileError):
    """The password does not open the key."""


class NoSeedError(FleetkemError, ValueError):
    """The key was made from its expanded form, from which no seed can be recovered."""


class RandomError(FleetkemError, OSError):
    """The operating system's random generator failed."""
