/*
 * NIST's KEM interface over fleetkem, for code written for the reference implementations: include
 * this in place of api.h or kem.h. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Define these first, or on the compiler's command line. They hold for one translation unit.
 *
 *   FLEETKEM_ALGORITHM  The algorithm as fleetkem.h's macros spell it, such as AIGIS_ENC_2_SM3.
 *                       The default is ML_KEM_768.
 *   FLEETKEM_RANDOM     The name of a fleetkem_random_fn, which is given a null context. The default
 *                       is fleetkem_os_random; bare metal has none. It may be defined later, or in
 *                       another file, but cannot be static.
 *   FLEETKEM_RANDOMBYTES  For known-answer files, in place of FLEETKEM_RANDOM: the name of the
 *                       reference's generator, such as randombytes, which must already be declared.
 *                       It is called as the scheme's reference code calls it, with a buffer and a
 *                       length, and its result is ignored. CRYPTO_ALGNAME is then the official title.
 *
 * Check what each function returns: 0, or a negative fleetkem_status and no output. Unlike most
 * reference code, these refuse a malformed key.
 */

#ifndef FLEETKEM_NIST_H
#define FLEETKEM_NIST_H

#include "fleetkem.h"

#ifndef FLEETKEM_ALGORITHM
#define FLEETKEM_ALGORITHM ML_KEM_768
#endif

#if defined(FLEETKEM_RANDOM) && defined(FLEETKEM_RANDOMBYTES)
#error "define only one of FLEETKEM_RANDOM and FLEETKEM_RANDOMBYTES"
#elif defined(FLEETKEM_RANDOMBYTES)
/* Its draws are below. */
#elif defined(FLEETKEM_RANDOM)
#ifdef __cplusplus
extern "C"
#endif
int FLEETKEM_RANDOM(void *context, uint8_t *bytes, size_t len);
#elif defined(FLEETKEM_BARE_METAL)
#error "bare metal has no generator of its own: define FLEETKEM_RANDOM"
#else
#define FLEETKEM_RANDOM fleetkem_os_random
#endif

/* Two steps, so that FLEETKEM_ALGORITHM is expanded before it is pasted. */
#define FLEETKEM_NIST_PASTE_(algorithm, fact) FLEETKEM_##algorithm##fact
#define FLEETKEM_NIST_FACT_(algorithm, fact) FLEETKEM_NIST_PASTE_(algorithm, fact)

#define FLEETKEM_NIST_NAME_ FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _NAME)
#define CRYPTO_PUBLICKEYBYTES FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _PUBLIC_KEY_LEN)
#define CRYPTO_SECRETKEYBYTES FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _PRIVATE_KEY_LEN)
#define CRYPTO_CIPHERTEXTBYTES FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _CIPHERTEXT_LEN)
#define CRYPTO_BYTES FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _SHARED_SECRET_LEN)

#if !CRYPTO_BYTES
#error "FLEETKEM_ALGORITHM is not one of the algorithms in fleetkem.h"
#endif

#ifdef FLEETKEM_RANDOMBYTES
/* The references that make two draws where the library makes one: of d and z for a key, or of m
 * and a 16-byte salt for a ciphertext. NIST's generator gives other bytes if the two are joined. */
#define FLEETKEM_AKCN_MLWE_768_1_DRAWS_Z_ 1
#define FLEETKEM_AKCN_MLWE_768_2_DRAWS_Z_ 1
#define FLEETKEM_AIGIS_ENC_768_2019_SHAKE_DRAWS_Z_ 1
#define FLEETKEM_HQC_1_V5_1_HQC_ 1
#define FLEETKEM_HQC_3_V5_1_HQC_ 3
#define FLEETKEM_HQC_5_V5_1_HQC_ 5

#if FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _HQC_) == 1
#define CRYPTO_ALGNAME "HQC-1"
#elif FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _HQC_) == 3
#define CRYPTO_ALGNAME "HQC-3"
#elif FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _HQC_) == 5
#define CRYPTO_ALGNAME "HQC-5"
#endif

static inline int fleetkem_nist_draw_(uint8_t *bytes, size_t len, size_t tail) {
    (void)FLEETKEM_RANDOMBYTES(bytes, len - tail);
    if (tail) (void)FLEETKEM_RANDOMBYTES(bytes + len - tail, tail);
    return 0;
}

static inline int fleetkem_nist_seed_(void *context, uint8_t *bytes, size_t len) {
    (void)context;
#if FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _DRAWS_Z_)
    return fleetkem_nist_draw_(bytes, len, 32);
#else
    return fleetkem_nist_draw_(bytes, len, 0);
#endif
}

static inline int fleetkem_nist_coins_(void *context, uint8_t *bytes, size_t len) {
    (void)context;
#if FLEETKEM_NIST_FACT_(FLEETKEM_ALGORITHM, _HQC_)
    return fleetkem_nist_draw_(bytes, len, 16);
#else
    return fleetkem_nist_draw_(bytes, len, 0);
#endif
}
#else
#define fleetkem_nist_seed_ FLEETKEM_RANDOM
#define fleetkem_nist_coins_ FLEETKEM_RANDOM
#endif

#ifndef CRYPTO_ALGNAME
#define CRYPTO_ALGNAME FLEETKEM_NIST_NAME_
#endif

static inline int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    const fleetkem_algorithm *algorithm;
    fleetkem_status status = fleetkem_algorithm_find(FLEETKEM_NIST_NAME_, &algorithm);
    if (status != FLEETKEM_OK) return status;
    return fleetkem_keygen(algorithm, fleetkem_nist_seed_, NULL, pk, CRYPTO_PUBLICKEYBYTES, sk,
                           CRYPTO_SECRETKEYBYTES);
}

static inline int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    const fleetkem_algorithm *algorithm;
    fleetkem_status status = fleetkem_algorithm_find(FLEETKEM_NIST_NAME_, &algorithm);
    if (status != FLEETKEM_OK) return status;
    return fleetkem_encapsulate(algorithm, fleetkem_nist_coins_, NULL, pk, CRYPTO_PUBLICKEYBYTES, ct,
                                CRYPTO_CIPHERTEXTBYTES, ss, CRYPTO_BYTES);
}

static inline int crypto_kem_dec(unsigned char *ss, const unsigned char *ct,
                                 const unsigned char *sk) {
    const fleetkem_algorithm *algorithm;
    fleetkem_status status = fleetkem_algorithm_find(FLEETKEM_NIST_NAME_, &algorithm);
    if (status != FLEETKEM_OK) return status;
    return fleetkem_decapsulate(algorithm, sk, CRYPTO_SECRETKEYBYTES, ct, CRYPTO_CIPHERTEXTBYTES, ss,
                                CRYPTO_BYTES);
}

#endif /* FLEETKEM_NIST_H */
