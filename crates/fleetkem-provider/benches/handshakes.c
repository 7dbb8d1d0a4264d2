/* Times full TLS 1.3 handshakes through memory, for scripts/handshakes.
 *
 *     handshakes ROUNDS PROVIDER:GROUP...
 *
 * Prints a line for each case: OpenSSL's version, provider, group, and the client's and the server's
 * median nanoseconds. The client verifies an ECDSA P-256 certificate, and no ticket is issued. Every
 * handshake is checked to have used the provider named. */
#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "failed: %s\n", #condition);                                           \
            ERR_print_errors_fp(stderr);                                                           \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

enum { CLIENT, SERVER, SIDES };
enum { MOST_CASES = 32, MOST_ROUNDS = 10000, BUFFER_SIZE = 1 << 15 };

struct handshake_case {
    const char *provider, *group;
    SSL_CTX *context[SIDES];
    long samples[SIDES][MOST_ROUNDS];
};

static long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000L + time.tv_nsec;
}

static X509 *self_signed(OSSL_LIB_CTX *library, EVP_PKEY *key) {
    X509 *certificate = X509_new_ex(library, NULL);
    CHECK(certificate);
    X509_NAME *name = X509_get_subject_name(certificate);
    const unsigned char host[] = "localhost";
    CHECK(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, host, -1, -1, 0));
    CHECK(X509_set_issuer_name(certificate, name) && X509_set_pubkey(certificate, key));
    CHECK(X509_gmtime_adj(X509_getm_notBefore(certificate), -60));
    CHECK(X509_gmtime_adj(X509_getm_notAfter(certificate), 3600));
    CHECK(X509_sign(certificate, key, EVP_sha256()));
    return certificate;
}

/* Each case has a library context of its own, so OpenSSL's groups run without our provider loaded. */
static void set_up(struct handshake_case *c) {
    OSSL_LIB_CTX *library = OSSL_LIB_CTX_new();
    CHECK(library && OSSL_PROVIDER_load(library, "default"));
    if (strcmp(c->provider, "default") != 0) {
        CHECK(OSSL_PROVIDER_load(library, c->provider));
        CHECK(EVP_set_default_properties(library, "?provider=fleetkem"));
    }
    for (int side = 0; side < SIDES; side++) {
        SSL_CTX *context = c->context[side] = SSL_CTX_new_ex(library, NULL, TLS_method());
        CHECK(context && SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION));
        CHECK(SSL_CTX_set1_groups_list(context, c->group) && SSL_CTX_set_num_tickets(context, 0));
    }
    EVP_PKEY *key = EVP_PKEY_Q_keygen(library, NULL, "EC", "P-256");
    CHECK(key);
    X509 *certificate = self_signed(library, key);
    CHECK(SSL_CTX_use_cert_and_key(c->context[SERVER], certificate, key, NULL, 1));
    CHECK(X509_STORE_add_cert(SSL_CTX_get_cert_store(c->context[CLIENT]), certificate));
    SSL_CTX_set_verify(c->context[CLIENT], SSL_VERIFY_PEER, NULL);
}

static void check_provider(SSL *ssl, int side, const char *provider) {
    EVP_PKEY *key = NULL;
    CHECK(side == CLIENT ? SSL_get_tmp_key(ssl, &key) : SSL_get_peer_tmp_key(ssl, &key));
    CHECK(strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), provider) == 0);
    EVP_PKEY_free(key);
}

/* Each side is timed from making its connection to freeing it. */
static void handshake(struct handshake_case *c, int round) {
    BIO *wire[SIDES];
    SSL *ssl[SIDES];
    CHECK(BIO_new_bio_pair(&wire[CLIENT], BUFFER_SIZE, &wire[SERVER], BUFFER_SIZE));
    /* The client's hello, the server's flight, the client's Finished, and its receipt. */
    for (int turn = 0; turn < 2 * SIDES; turn++) {
        int side = turn % SIDES, is_first = turn < SIDES;
        long start = now();
        if (is_first) {
            CHECK(ssl[side] = SSL_new(c->context[side]));
            SSL_set_bio(ssl[side], wire[side], wire[side]);
        }
        int result = side == CLIENT ? SSL_connect(ssl[side]) : SSL_accept(ssl[side]);
        c->samples[side][round] += now() - start;
        CHECK(SSL_get_error(ssl[side], result) == (is_first ? SSL_ERROR_WANT_READ : SSL_ERROR_NONE));
    }
    for (int side = 0; side < SIDES; side++) {
        check_provider(ssl[side], side, c->provider);
        long start = now();
        SSL_free(ssl[side]);
        c->samples[side][round] += now() - start;
    }
}

static int by_value(const void *a, const void *b) {
    long x = *(const long *)a, y = *(const long *)b;
    return (x > y) - (x < y);
}

static long median(long *samples, int count) {
    qsort(samples, count, sizeof *samples, by_value);
    return samples[count / 2];
}

int main(int argc, char **argv) {
    static struct handshake_case cases[MOST_CASES];
    int count = argc - 2, rounds = argc > 1 ? atoi(argv[1]) : 0;
    CHECK(count > 0 && count <= MOST_CASES && rounds > 0 && rounds <= MOST_ROUNDS);
    CHECK(OPENSSL_init_ssl(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    for (int i = 0; i < count; i++) {
        cases[i].provider = strtok(argv[i + 2], ":");
        CHECK(cases[i].group = strtok(NULL, ""));
        set_up(&cases[i]);
    }
    for (int round = 0; round < rounds; round++)
        for (int i = 0; i < count; i++)
            handshake(&cases[i], round);
    for (struct handshake_case *c = cases; c < cases + count; c++)
        printf("%s %s %s %ld %ld\n", OpenSSL_version(OPENSSL_VERSION_STRING), c->provider, c->group,
               median(c->samples[CLIENT], rounds), median(c->samples[SERVER], rounds));
    return 0;
}
