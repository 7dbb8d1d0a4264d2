/* calls.py's baseline: its three statements as a loop in C. A reused key is a prepared one. */

#include <fleetkem.h>
#include <stdlib.h>
#include <time.h>

static void check(fleetkem_status status) {
    if (status != FLEETKEM_OK) abort();
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

double batch_seconds(const char *name, int operation, int calls) {
    static uint8_t pk[FLEETKEM_MAX_PUBLIC_KEY_LEN], sk[FLEETKEM_MAX_PRIVATE_KEY_LEN];
    static uint8_t ct[FLEETKEM_MAX_CIPHERTEXT_LEN], ss[32];
    const fleetkem_random_fn random = fleetkem_os_random;
    const fleetkem_algorithm *kem;
    fleetkem_prepared_public_key *sender;
    fleetkem_prepared_private_key *receiver;
    check(fleetkem_algorithm_find(name, &kem));
    size_t pk_len = fleetkem_public_key_len(kem), sk_len = fleetkem_private_key_len(kem);
    size_t ct_len = fleetkem_ciphertext_len(kem);
    check(fleetkem_keygen(kem, random, NULL, pk, pk_len, sk, sk_len));
    check(fleetkem_prepare_public_key(kem, pk, pk_len, &sender));
    check(fleetkem_prepare_private_key(kem, sk, sk_len, &receiver));
    check(fleetkem_encapsulate_prepared(sender, random, NULL, ct, ct_len, ss, sizeof ss));

    double start = now();
    while (calls--) {
        if (operation == 0) check(fleetkem_keygen(kem, random, NULL, pk, pk_len, sk, sk_len));
        if (operation == 1)
            check(fleetkem_encapsulate_prepared(sender, random, NULL, ct, ct_len, ss, sizeof ss));
        if (operation == 2) check(fleetkem_decapsulate_prepared(receiver, ct, ct_len, ss, sizeof ss));
    }
    double seconds = now() - start;
    fleetkem_prepared_public_key_free(sender);
    fleetkem_prepared_private_key_free(receiver);
    return seconds;
}
