/*
 * One process with fleetkem, OpenSSL 3.5, PQMagic and another Rust static library. It exchanges
 * secrets with the first two, and checks the library's known answers, given on standard input.
 */

#include <openssl/evp.h>

#include "check.h"

int neighbour_catches_its_panic(void);
int pqmagic_aigis_enc_2_std_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);

static void exchange_with_pqmagic(void) {
    OK(fleetkem_algorithm_find("Aigis-enc-2-SHAKE", &kem));
    exchange x = random_exchange();
    buffer theirs = new_buffer(x.ss.len);
    CHECK(pqmagic_aigis_enc_2_std_dec(theirs.bytes, x.ct.bytes, x.sk.bytes) == 0);
    CHECK(equal(theirs, x.ss));
    free_exchange(x), free(theirs.bytes);
}

static void exchange_with_openssl(const char *name) {
    OK(fleetkem_algorithm_find(name, &kem));
    exchange x = random_exchange(), theirs = blank_exchange();
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(NULL, name, NULL, B(x.sk));
    CHECK(key);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    CHECK(EVP_PKEY_decapsulate_init(context, NULL) == 1);
    CHECK(EVP_PKEY_decapsulate(context, theirs.ss.bytes, &theirs.ss.len, B(x.ct)) == 1);
    CHECK(equal(theirs.ss, x.ss));

    CHECK(EVP_PKEY_encapsulate_init(context, NULL) == 1);
    buffer ct = theirs.ct, ss = theirs.ss;
    CHECK(EVP_PKEY_encapsulate(context, ct.bytes, &ct.len, ss.bytes, &ss.len) == 1);
    OK(fleetkem_decapsulate(kem, B(x.sk), B(ct), B(x.ss)));
    CHECK(equal(ss, x.ss));
    EVP_PKEY_CTX_free(context), EVP_PKEY_free(key);
    free_exchange(x), free_exchange(theirs);
}

static void read_hex(buffer into) {
    for (size_t i = 0; i < into.len; i++) CHECK(scanf("%2hhx", &into.bytes[i]) == 1);
}

/* The rest of a line of the answers file, whose head describes it. */
static void known_answer(void) {
    exchange x = blank_exchange();
    buffer expected = new_buffer(32), digest = new_buffer(32);
    size_t offset;
    uint8_t mask;
    read_hex(x.seed), read_hex(x.coins);
    CHECK(scanf("%zu %hhu", &offset, &mask) == 2 && offset < x.ct.len);
    read_hex(expected);

    complete_exchange(&x);
    EVP_MD_CTX *hash = EVP_MD_CTX_new();
    CHECK(EVP_DigestInit(hash, EVP_sha3_256()));
    const buffer honest[] = {x.pk, x.sk, x.ct, x.ss};
    for (size_t i = 0; i < 4; i++) CHECK(EVP_DigestUpdate(hash, B(honest[i])));
    x.ct.bytes[offset] ^= mask;
    OK(fleetkem_decapsulate(kem, B(x.sk), B(x.ct), B(x.ss)));
    CHECK(EVP_DigestUpdate(hash, B(x.ss)) && EVP_DigestFinal(hash, digest.bytes, NULL));
    CHECK(equal(digest, expected));
    EVP_MD_CTX_free(hash);
    free_exchange(x), free(expected.bytes), free(digest.bytes);
}

int main(void) {
    CHECK(neighbour_catches_its_panic());
    exchange_with_pqmagic();
    exchange_with_openssl("ML-KEM-512");
    exchange_with_openssl("ML-KEM-768");
    exchange_with_openssl("ML-KEM-1024");

    int answers = 0;
    for (char name[64]; scanf("%63s", name) == 1; answers++) {
        OK(fleetkem_algorithm_find(name, &kem));
        known_answer();
    }
    CHECK(answers > 0);
    printf("%d known answers, and ML-KEM with %s\n", answers, OpenSSL_version(OPENSSL_VERSION));
}
