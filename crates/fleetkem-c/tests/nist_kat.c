/* Prints a known-answer file as NIST's generator would, through fleetkem_nist.h and a DRBG of its own. */

#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* CTR_DRBG's key and counter. */
static unsigned char state[48];

static void key_stream(unsigned char *bytes, size_t len) {
    EVP_CIPHER_CTX *aes = EVP_CIPHER_CTX_new();
    if (!aes || !EVP_EncryptInit(aes, EVP_aes_256_ecb(), state, NULL)) abort();
    for (size_t at = 0; at < len; at += 16) {
        unsigned char block[32];
        int made;
        for (int i = 47; i >= 32 && ++state[i] == 0;) i--;
        if (!EVP_EncryptUpdate(aes, block, &made, state + 32, 16)) abort();
        memcpy(bytes + at, block, len - at < 16 ? len - at : 16);
    }
    EVP_CIPHER_CTX_free(aes);
}

static void update(const unsigned char *data) {
    unsigned char next[48];
    key_stream(next, 48);
    for (int i = 0; i < 48; i++) state[i] = next[i] ^ (data ? data[i] : 0);
}

static void randombytes_init(const unsigned char *seed) {
    memset(state, 0, sizeof state);
    update(seed);
}

static int randombytes(unsigned char *bytes, unsigned long long len) {
    key_stream(bytes, len);
    update(NULL);
    return 0;
}

#define FLEETKEM_RANDOMBYTES randombytes
#include <fleetkem_nist.h>

static void print(const char *name, const unsigned char *bytes, size_t len) {
    printf("%s = ", name);
    for (size_t i = 0; i < len; i++) printf("%02X", bytes[i]);
    printf("\n");
}

int main(void) {
    unsigned char first[48], seeds[100][48], pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    unsigned char ct[CRYPTO_CIPHERTEXTBYTES], ss[CRYPTO_BYTES];
    for (int i = 0; i < 48; i++) first[i] = (unsigned char)i;
    randombytes_init(first);
    for (int count = 0; count < 100; count++) randombytes(seeds[count], 48);
    printf("# %s\n\n", CRYPTO_ALGNAME);
    for (int count = 0; count < 100; count++) {
        randombytes_init(seeds[count]);
        if (crypto_kem_keypair(pk, sk) || crypto_kem_enc(ct, ss, pk)) return 1;
        printf("count = %d\n", count);
        print("seed", seeds[count], 48);
        print("pk", pk, sizeof pk), print("sk", sk, sizeof sk);
        print("ct", ct, sizeof ct), print("ss", ss, sizeof ss);
        printf("\n");
    }
    return 0;
}
