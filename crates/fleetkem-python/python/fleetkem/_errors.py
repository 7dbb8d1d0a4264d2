"""The exceptions. No message holds a secret."""


class FleetkemError(Exception):
    """The base of this package's exceptions."""


class UnknownAlgorithmError(FleetkemError, ValueError):
    """A name is unknown, or unfinished; the message then offers the full ones."""


class LengthError(FleetkemError, ValueError):
    """A raw key, a seed or a ciphertext has the wrong length."""


class InvalidKeyError(FleetkemError, ValueError):
    """A key of the right length failed a check: it is damaged, or of another algorithm."""


class KeyFileError(FleetkemError, ValueError):
    """PEM or DER data is malformed or encrypted, or holds something other than the key wanted."""


class NoSeedError(FleetkemError, ValueError):
    """The key was made from its expanded form, from which no seed can be recovered."""


class RandomError(FleetkemError, OSError):
    """The operating system's random generator failed."""
