"""Uses a key, drops it, and counts its pieces in this process's memory.

It runs in a process of its own, and is given the secrets in hex, so that it holds no other copy.
"""

import sys
from functools import partial

import fleetkem


def pieces_in_memory(pieces):
    found = set()
    with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb", buffering=0) as memory:
        for line in maps.readlines():
            addresses, permissions, *_ = line.split()
            if permissions.startswith("rw"):
                start, end = (int(address, 16) for address in addresses.split("-"))
                memory.seek(start)
                text = memory.read(end - start).hex()
                found.update(piece for piece in pieces if piece in text)
    return len(found)


def use_key(load, text, uses):
    data = bytearray(len(text) // 2)
    for at in range(len(data)):
        data[at] = int(text[2 * at : 2 * at + 2], 16)
    key = load(data)
    data[:] = bytes(len(data))
    for _ in range(uses):
        key.decapsulate(key.public_key().encapsulate()[1])
    return key


def main(name, seed, raw, der, expanded, *pieces):
    from_seed = partial(fleetkem.PrivateKey.from_seed_bytes, name)
    for form, load, text in (
        ("seed", from_seed, seed),
        ("raw", partial(fleetkem.PrivateKey.from_private_bytes, name), raw),
        ("der", fleetkem.load_der_private_key, der),
        ("expanded", fleetkem.load_der_private_key, expanded),
    ):
        # Unused as well, because using a key overwrites what loading it left on the stack.
        counts = []
        for uses in (0, 3):
            use_key(load, text, uses)
            counts.append(pieces_in_memory(pieces))
        print(f"{form}:", *counts)
    _alive = use_key(from_seed, seed, 0)
    print("alive:", pieces_in_memory(pieces))


if __name__ == "__main__":
    main(*sys.argv[1:])
