"""NewHope's known answers: the case kept here, and whole files if FLEETKEM_VECTORS is set."""

import base64
import hashlib
import json
import os
import struct
from pathlib import Path


def digest(polynomial):
    return hashlib.sha256(struct.pack(f"<{len(polynomial)}H", *polynomial)).hexdigest()


def cases(n):
    """Each has the operands `a` and `b`, and the digests `product` and `a_ntt`."""
    kept = json.loads(Path(__file__).with_suffix(".json").read_text())[str(n)]
    found = [kept | {x: list(struct.unpack(f"<{n}H", base64.b64decode(kept[x]))) for x in "ab"}]
    if vectors := os.environ.get("FLEETKEM_VECTORS"):
        for case in json.loads(Path(vectors, f"ntt-12289/newhope{n}.json").read_text())["cases"]:
            found.append(case | {x: digest(case[x]) for x in ("product", "a_ntt")})
    return list({case["product"]: case for case in found}.values())
