/* A program in the manner of the reference implementations' tests. It is also valid C++. */

#include <stdio.h>
#include <string.h>

#include <fleetkem_nist.h>

static int draws;

int counted_random(void *context, uint8_t *bytes, size_t len) {
    draws++;
    return fleetkem_os_random(context, bytes, len);
}

int main(void) {
    unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
    unsigned char sent[CRYPTO_BYTES] = {1}, received[CRYPTO_BYTES] = {2};
    if (crypto_kem_keypair(pk, sk) || crypto_kem_enc(ct, sent, pk)) return 1;
    if (crypto_kem_dec(received, ct, sk) || memcmp(sent, received, CRYPTO_BYTES)) return 2;
    ct[0] ^= 1;
    if (crypto_kem_dec(received, ct, sk) || !memcmp(sent, received, CRYPTO_BYTES)) return 3;
    printf("%s %d\n", CRYPTO_ALGNAME, draws);
    return 0;
}
