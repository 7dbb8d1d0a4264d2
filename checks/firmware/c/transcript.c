/*
 * A test, for the board and for the host, whose outputs must be the same: for each algorithm in the
 * library, a checksum of every string and status of a repeatable exchange.
 */

#include <fleetkem.h>

#include "board.h"

#ifndef FLEETKEM_BARE_METAL
#include <stdio.h>
void board_print(const char *text) { fputs(text, stdout); }
#endif

static uint32_t checksum;

/* FNV-1a. */
static void note(const uint8_t *bytes, size_t len) {
    while (len--) checksum = (checksum ^ *bytes++) * 16777619u;
}

/* Not random at all. With a context, it fails half-way. */
static int repeatable(void *context, uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < (context ? len / 2 : len); i++) bytes[i] = (uint8_t)(checksum + 37 * i);
    return context != NULL;
}

static int exchange(const fleetkem_algorithm *kem) {
    /* The buffers are at odd addresses. */
    static _Alignas(4) uint8_t pk_room[FLEETKEM_MAX_PUBLIC_KEY_LEN + 1];
    static _Alignas(4) uint8_t sk_room[FLEETKEM_MAX_PRIVATE_KEY_LEN + 3];
    static _Alignas(4) uint8_t ct_room[FLEETKEM_MAX_CIPHERTEXT_LEN + 1], ss_room[32 + 3];
    uint8_t *pk = pk_room + 1, *sk = sk_room + 3, *ct = ct_room + 1, *ss = ss_room + 3;
    size_t pk_len = fleetkem_public_key_len(kem), sk_len = fleetkem_private_key_len(kem);
    size_t ct_len = fleetkem_ciphertext_len(kem);

    if (fleetkem_keygen(kem, repeatable, NULL, pk, pk_len, sk, sk_len)) return 0;
    if (fleetkem_check_public_key(kem, pk, pk_len)) return 0;
    if (fleetkem_check_private_key(kem, sk, sk_len)) return 0;
    if (fleetkem_encapsulate(kem, repeatable, NULL, pk, pk_len, ct, ct_len, ss, 32)) return 0;
    if (fleetkem_keygen(kem, repeatable, pk, pk, pk_len, sk, sk_len) != FLEETKEM_ERROR_RANDOM) return 0;
    if (fleetkem_check_public_key(kem, pk, pk_len - 1) != FLEETKEM_ERROR_PUBLIC_KEY_LEN) return 0;
    note(pk, pk_len), note(sk, sk_len), note(ct, ct_len), note(ss, 32);

    fleetkem_wipe(ss, 32);
    if (fleetkem_decapsulate(kem, sk, sk_len, ct, ct_len, ss, 32)) return 0;
    note(ss, 32);
    ct[0] ^= 1;
    if (fleetkem_decapsulate_prechecked(kem, sk, sk_len, ct, ct_len, ss, 32)) return 0;
    note(ss, 32);
    return 1;
}

int main(void) {
    const fleetkem_algorithm *kem;
    for (size_t index = 0; (kem = fleetkem_algorithm_at(index)); index++) {
        checksum = 2166136261u;
        board_print(fleetkem_algorithm_name(kem));
        if (!exchange(kem)) return 1;
        char line[] = " ........\n";
        for (int i = 0; i < 8; i++) line[8 - i] = "0123456789abcdef"[checksum >> 4 * i & 15];
        board_print(line);
    }
    return 0;
}
