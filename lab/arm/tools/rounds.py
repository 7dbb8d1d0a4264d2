"""A round of Keccak-f[1600] (FIPS 202 §3.2) in AArch64 registers, three ways.

Word x + 5y has a register of its own, and is back in it after each round, so a round is a loop's
whole body. Neither function does ι, whose constant is the loop's business.
"""

from enum import Enum
from itertools import permutations


class Sha3(Enum):
    """Which of the SHA-3 instructions to use. One unit may have to run them all."""

    NONE = 0
    ROTATIONS = 1
    ALL = 2


WORDS = range(25)
# x18 is the platform's.
SCALARS = [f"x{n}" for n in (*range(5, 18), *range(19, 31))]
SPARE_SCALARS = [f"x{n}" for n in range(5)]
VECTORS = [f"v{n}" for n in WORDS]
SPARE_VECTORS = [f"v{n}" for n in range(25, 32)]


def rho_and_pi() -> tuple[list[int], list[int]]:
    """For each word after ρ and π, where it came from, and how far left it was rotated."""
    sources, rotations, x, y = [0] * 25, [0] * 25, 1, 0
    for t in range(24):
        source, x, y = x + 5 * y, y, (2 * x + 3 * y) % 5
        sources[x + 5 * y], rotations[x + 5 * y] = source, (t + 1) * (t + 2) // 2 % 64
    return sources, rotations


SOURCES, ROTATIONS = rho_and_pi()


def plan() -> tuple[tuple[int, ...], dict[int, int], list[int]]:
    """The order of χ's rows, whose register each word waits in for χ, and the order of ρ and π.

    χ can overwrite a row's last three words, but needs its first two to the end. So those wait in
    the registers of the row that is done next, and the last row's in spare ones. With the right
    order of rows, filling those two frees a register for the next word, and so on for all 25.
    """
    for rows in permutations(range(5)):
        waits = {word: word for word in WORDS if word % 5 >= 2}
        waits |= {x + 5 * rows[i]: x + 5 * rows[i + 1] for i in range(4) for x in (0, 1)}
        order = [5 * rows[4], 5 * rows[4] + 1]
        for done in order:
            order += [word for word, place in waits.items() if place == SOURCES[done]]
        if len(order) == 25:
            return rows, waits, order
    raise AssertionError("no order of rows works")


ROWS, WAITS, ORDER = plan()
# Each of θ's five sums is the last to need the parity that the one before it also used.
THETA_ORDER = (1, 3, 0, 2, 4)


def chi_words() -> list[tuple[int, int, int]]:
    """Each word with the next two of its row, in an order that overwrites none too soon."""
    return [(x + 5 * y, (x + 1) % 5 + 5 * y, (x + 2) % 5 + 5 * y) for y in ROWS for x in range(5)]


def scalar_round(spills: int) -> list[str]:
    """One state, with two words spilt at `sp + spills`. It leaves SPARE_SCALARS free.

    ρ is put off: each register still has to be rotated left by its word's ROTATIONS, which the
    instructions that read it do in their shifted operand.
    """
    code: list[str] = []

    def combine(name: str, out: str, first: str, second: str, left: int) -> None:
        code.append(f"{name} {out}, {first}, {second}" + f", ror #{-left % 64}" * (left % 64 > 0))

    # Five spare registers are two too few, so the words that would go to spare ones go last.
    spilt = [SOURCES[word] for word in ORDER[:2]]
    parity = [SCALARS[spilt[0]], *SPARE_SCALARS[1:]]
    code.append(f"stp {SCALARS[spilt[0]]}, {SCALARS[spilt[1]]}, [sp, #{spills}]")
    for x in (1, 2, 3, 4, 0):
        total = SCALARS[x]
        for word in range(x + 5, 25, 5):
            out = parity[x] if x > 0 or word >= 20 else SPARE_SCALARS[0]
            combine("eor", out, total, SCALARS[word], ROTATIONS[word] - ROTATIONS[x])
            total = out

    theta, free = [""] * 5, SPARE_SCALARS[0]
    for x in THETA_ORDER:
        before, after = (x - 1) % 5, (x + 1) % 5
        terms = [(ROTATIONS[before], parity[before]), (ROTATIONS[after] + 1, parity[after])]
        (owed, first), (left, second) = sorted(terms)
        theta[x] = free if x == THETA_ORDER[0] else parity[before]
        combine("eor", theta[x], first, second, left - owed)
        if owed:
            code.append(f"ror {theta[x]}, {theta[x]}, #{64 - owed}")

    waits = {word: SCALARS[place] for word, place in WAITS.items()}
    for word in ORDER[2:]:
        source = SOURCES[word]
        combine("eor", waits[word], theta[source % 5], SCALARS[source], ROTATIONS[source])
    first, second, temporary, *_ = (
        r for x, r in enumerate(theta) if all(x != s % 5 for s in spilt)
    )
    waits |= {ORDER[0]: first, ORDER[1]: second}
    code.append(f"ldp {first}, {second}, [sp, #{spills}]")
    for word, source in zip(ORDER, spilt, strict=False):
        combine("eor", waits[word], theta[source % 5], waits[word], ROTATIONS[source])

    for word, a, b in chi_words():
        combine("bic", temporary, waits[b], waits[a], ROTATIONS[a] - ROTATIONS[b])
        combine("eor", SCALARS[word], waits[word], temporary, ROTATIONS[b] - ROTATIONS[word])
    return code


def vector_round(used: Sha3) -> list[str]:
    """Two states. It leaves SPARE_VECTORS free."""
    code: list[str] = []
    sha3, can_rotate = used is Sha3.ALL, used is not Sha3.NONE

    def bitwise(name: str, *registers: str) -> None:
        code.append(f"{name} " + ", ".join(f"{register}.16b" for register in registers))

    def rotate(out: str, value: str, left: int) -> None:
        # More pipes add than shift.
        shift = f"add {out}.2d, {value}.2d, {value}.2d"
        code.append(shift if left == 1 else f"shl {out}.2d, {value}.2d, #{left}")
        code.append(f"sri {out}.2d, {value}.2d, #{64 - left}")

    parity, free = SPARE_VECTORS[:5], SPARE_VECTORS[5:]
    for y in range(1, 5, 2 if sha3 else 1):
        for x in range(5):
            words = VECTORS[x + 5 * y :: 5][: 2 if sha3 else 1]
            bitwise(
                "eor3" if sha3 else "eor", parity[x], parity[x] if y > 1 else VECTORS[x], *words
            )

    theta = [""] * 5
    for x in THETA_ORDER:
        theta[x], before, after = free.pop(), parity[x - 1], parity[(x + 1) % 5]
        if can_rotate:
            code.append(f"rax1 {theta[x]}.2d, {before}.2d, {after}.2d")
        else:
            rotate(theta[x], after, 1)
            bitwise("eor", theta[x], theta[x], before)
        free += [before] * (x != THETA_ORDER[0]) + [after] * (x == THETA_ORDER[-1])

    waits = {word: VECTORS[place] for word, place in WAITS.items()}
    waits |= dict(zip(ORDER[:2], free, strict=True))
    for word in ORDER:
        value, added, left = VECTORS[SOURCES[word]], theta[SOURCES[word] % 5], ROTATIONS[word]
        if left == 0:
            bitwise("eor", waits[word], value, added)
        elif can_rotate:
            code.append(f"xar {waits[word]}.2d, {value}.2d, {added}.2d, #{64 - left}")
        else:
            bitwise("eor", value, value, added)
            rotate(waits[word], value, left)

    for word, a, b in chi_words():
        if sha3:
            bitwise("bcax", VECTORS[word], waits[word], waits[b], waits[a])
        else:
            bitwise("bic", theta[0], waits[b], waits[a])
            bitwise("eor", VECTORS[word], waits[word], theta[0])
    return code
