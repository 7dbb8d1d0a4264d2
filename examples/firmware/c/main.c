/* Key exchanges on a Cortex-M4, with no heap: by NIST's interface, then by fleetkem's own. */

#include <string.h>

#include "board.h"

#define FLEETKEM_ALGORITHM ML_KEM_768
#define FLEETKEM_RANDOM board_random
#include <fleetkem_nist.h>

static int report(const char *name, fleetkem_status status, uint8_t sent[32], uint8_t received[32]) {
    int agree = status == FLEETKEM_OK && memcmp(sent, received, 32) == 0;
    fleetkem_wipe(sent, 32);
    fleetkem_wipe(received, 32);
    board_print(name);
    board_print(": ");
    board_print(status ? fleetkem_status_message(status) : agree ? "agreed" : "disagreed");
    board_print("\n");
    return agree;
}

static int by_nist_interface(void) {
    static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
    uint8_t sent[CRYPTO_BYTES], received[CRYPTO_BYTES];
    int status = crypto_kem_keypair(pk, sk);
    if (!status) status = crypto_kem_enc(ct, sent, pk);
    if (!status) status = crypto_kem_dec(received, ct, sk);
    fleetkem_wipe(sk, sizeof sk);
    return report(CRYPTO_ALGNAME, status, sent, received);
}

static int by_name(void) {
    static uint8_t pk[FLEETKEM_AIGIS_ENC_2_SM3_PUBLIC_KEY_LEN];
    static uint8_t sk[FLEETKEM_AIGIS_ENC_2_SM3_PRIVATE_KEY_LEN];
    static uint8_t ct[FLEETKEM_AIGIS_ENC_2_SM3_CIPHERTEXT_LEN];
    uint8_t sent[32], received[32];
    const fleetkem_algorithm *kem;
    fleetkem_status status = fleetkem_algorithm_find(FLEETKEM_AIGIS_ENC_2_SM3_NAME, &kem);
    if (!status) status = fleetkem_keygen(kem, board_random, NULL, pk, sizeof pk, sk, sizeof sk);
    if (!status)
        status = fleetkem_encapsulate(kem, board_random, NULL, pk, sizeof pk, ct, sizeof ct, sent,
                                      sizeof sent);
    if (!status)
        status = fleetkem_decapsulate(kem, sk, sizeof sk, ct, sizeof ct, received, sizeof received);
    fleetkem_wipe(sk, sizeof sk);
    return report(FLEETKEM_AIGIS_ENC_2_SM3_NAME, status, sent, received);
}

int main(void) { return by_nist_interface() && by_name() ? 0 : 1; }
