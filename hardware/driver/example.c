/* One side of a key exchange, whose private key never leaves the core. For a core that is mapped
 * into memory, fleetkem_fpga_at gives the handle. Each call polls until the core answers. */
#include "fleetkem_fpga.h"

/* Makes a key pair from 64 random bytes. The private key stays in the core. */
fleetkem_fpga_status start_session(const fleetkem_fpga *core, const uint8_t seed[64],
                                   uint8_t pk[1184]) {
    return fleetkem_fpga_keygen(core, FLEETKEM_FPGA_ML_KEM_768, seed, pk, 1184, NULL, 0);
}

/* Opens the peer's ciphertext, then makes the core forget the key. */
fleetkem_fpga_status finish_session(const fleetkem_fpga *core, const uint8_t ct[1088],
                                    uint8_t secret[32]) {
    fleetkem_fpga_status opened =
        fleetkem_fpga_decaps(core, FLEETKEM_FPGA_ML_KEM_768, NULL, 0, ct, 1088, secret);
    fleetkem_fpga_status wiped = fleetkem_fpga_reset(core);
    return opened != FLEETKEM_FPGA_OK ? opened : wiped;
}
