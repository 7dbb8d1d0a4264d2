/* A driver for kem_axi_lite, in C99 with no library calls. docs/hardware.md describes the core.
 *
 * Keys, ciphertexts and secrets are the library's raw byte strings. The core has no random
 * generator: `seed` and `coins` must come fresh from a secure one. Calls on one core must not
 * overlap.
 */
#ifndef FLEETKEM_FPGA_H
#define FLEETKEM_FPGA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The first three need a core built with Q = 3329, and the others one with Q = 7681. */
typedef enum {
    FLEETKEM_FPGA_ML_KEM_512 = 1,
    FLEETKEM_FPGA_ML_KEM_768,
    FLEETKEM_FPGA_ML_KEM_1024,
    FLEETKEM_FPGA_AIGIS_ENC_1_SHAKE,
    FLEETKEM_FPGA_AIGIS_ENC_2_SHAKE,
    FLEETKEM_FPGA_AIGIS_ENC_3_SHAKE,
    FLEETKEM_FPGA_AIGIS_ENC_4_SHAKE,
    FLEETKEM_FPGA_AKCN_MLWE_768_1,
    FLEETKEM_FPGA_AKCN_MLWE_768_2
} fleetkem_fpga_set;

/* After an error, no output holds any part of a result. 1 to 7 are the core's own codes. */
typedef enum {
    FLEETKEM_FPGA_OK = 0,
    FLEETKEM_FPGA_BAD_COMMAND = 1,    /* this core does not have the set */
    FLEETKEM_FPGA_BAD_KEY = 2,        /* a coefficient out of range, or a wrong stored hash */
    FLEETKEM_FPGA_EARLY_LAST = 3,     /* these two mean that something else wrote to the core */
    FLEETKEM_FPGA_LATE_LAST = 4,
    FLEETKEM_FPGA_NO_KEY = 5,         /* no key of this set is kept */
    FLEETKEM_FPGA_UNLUCKY_MATRIX = 6, /* Aigis-enc, for about one key in 2^34 */
    FLEETKEM_FPGA_ZEROISED = 7,       /* the zeroise pin rose during the call */
    FLEETKEM_FPGA_BAD_ARGUMENT = 8,   /* a null pointer, an unknown set or a wrong length */
    FLEETKEM_FPGA_NO_ANSWER = 9       /* the core is absent, or out of step: reset it */
} fleetkem_fpga_status;

/* How to reach a core's 32-bit registers, by their offsets in bytes. */
typedef struct {
    uint32_t (*read)(void *base, size_t offset);
    void (*write)(void *base, size_t offset, uint32_t value);
    void *base;
} fleetkem_fpga;

/* A core whose registers are mapped at `base`, as device memory. */
fleetkem_fpga fleetkem_fpga_at(void *base);

/* Abandons any request, and returns once the core has wiped itself and any kept key. */
fleetkem_fpga_status fleetkem_fpga_reset(const fleetkem_fpga *core);

/* `seed` is d followed by z. With `sk` null and `sk_len` 0, the core keeps the private key and
 * never gives it out. Either way, it drops the key that it kept before. */
fleetkem_fpga_status fleetkem_fpga_keygen(const fleetkem_fpga *core, fleetkem_fpga_set set,
                                          const uint8_t seed[64], uint8_t *pk, size_t pk_len,
                                          uint8_t *sk, size_t sk_len);

fleetkem_fpga_status fleetkem_fpga_encaps(const fleetkem_fpga *core, fleetkem_fpga_set set,
                                          const uint8_t *pk, size_t pk_len, const uint8_t coins[32],
                                          uint8_t *ct, size_t ct_len, uint8_t secret[32]);

/* With `sk` null and `sk_len` 0, it uses the kept key; otherwise the core drops that key. A wrong
 * ciphertext of the right length is no error, and gives another secret. */
fleetkem_fpga_status fleetkem_fpga_decaps(const fleetkem_fpga *core, fleetkem_fpga_set set,
                                          const uint8_t *sk, size_t sk_len, const uint8_t *ct,
                                          size_t ct_len, uint8_t secret[32]);

#ifdef __cplusplus
}
#endif

#endif
