"""Key generation with all of its transforms and products on polymul_stream.

The public key goes to the file `core.pub`, for the scheme named in the file `scheme`.
"""

from pathlib import Path

import cocotb
from flow.drivers import ACCUMULATE, ACCUMULATE_INVERSE, FORWARD, start
from flow.model import add
from keygen import RANK, SCHEMES


@cocotb.test()
async def public_key(dut):
    (scheme,) = [scheme for scheme in SCHEMES if scheme.name == Path("scheme").read_text()]
    core = await start(dut)
    core.pause(0.1)
    rho, sigma = scheme.seeds()
    secret = [
        await core.request(FORWARD, scheme.noise(sigma, i, scheme.secret_eta)) for i in range(RANK)
    ]

    t = []
    for row in range(RANK):
        terms = [f for j in range(RANK) for f in (scheme.matrix_entry(rho, row, j), secret[j])]
        error = scheme.noise(sigma, RANK + row, scheme.error_eta)
        if scheme.key_in_ntt_domain:
            product = await core.request(ACCUMULATE + RANK, *terms)
            error = await core.request(FORWARD, error)
        else:
            product = await core.request(ACCUMULATE_INVERSE + RANK, *terms)
        t += add([product, error], core.q)
    Path("core.pub").write_bytes(scheme.encode(t) + rho)
