"""The library's table of algorithms."""

from __future__ import annotations

from typing import NoReturn

from . import _native


# Not a dataclass, as importing that module would take half as long again as this whole package.
class Algorithm:
    """The facts of one algorithm, from `algorithm()` or `algorithms()`. Lengths are in bytes."""

    name: str
    """The full name, which means the same bytes for ever."""
    family: str
    """The scheme's name, without parameter set or revision."""
    revision: str
    """The document or implementation whose bytes these are."""
    standing: str
    """How far it has come through public review."""
    claimed_security: str
    """The security that its designers claim, in their own terms."""
    caveat: str | None
    """What else to know before choosing it."""
    oid: str
    """The object identifier in key files, in dotted form."""
    public_key_len: int
    private_key_len: int
    ciphertext_len: int
    shared_secret_len: int
    seed_len: int

    def __init__(self, **facts: object) -> None:
        vars(self).update(facts)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("an algorithm's facts cannot be changed")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, Algorithm) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"fleetkem.algorithm({self.name!r})"


BY_NAME = {row["name"]: Algorithm(**row) for row in _native.table()}
DEFAULT_NAME = _native.default_name()


def name_of(algorithm: str | Algorithm) -> str:
    if isinstance(algorithm, str):
        return algorithm
    if isinstance(algorithm, Algorithm):
        return algorithm.name
    raise TypeError(f"an algorithm is a name or an Algorithm, not {type(algorithm).__name__}")


def algorithms() -> tuple[Algorithm, ...]:
    """Return every algorithm. Later releases may add more, anywhere in the list."""
    return tuple(BY_NAME.values())


def algorithm(name: str | Algorithm) -> Algorithm:
    """Find an algorithm by its full name, ignoring case, "-", "_" and ".".

    An unfinished name raises `UnknownAlgorithmError` as an unknown one does, because revisions of
    one scheme have equal sizes and would silently disagree.

    >>> algorithm("mlkem768").ciphertext_len
    1088
    """
    return BY_NAME[_native.full_name(name_of(name))]


def backend() -> str:
    """Return the back end in use, the fastest that this CPU has: "avx2", for example."""
    return _native.backend()
