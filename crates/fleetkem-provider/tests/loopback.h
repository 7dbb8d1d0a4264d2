/* A TLS 1.3 client and server in one process, joined through memory. The client verifies an ECDSA
 * P-256 certificate, and no ticket is issued. */
#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "failed: %s\n", #condition);                                           \
            ERR_print_errors_fp(stderr);                                                           \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

enum { CLIENT, SERVER, SIDES };
/* The client's hello, the server's flight, the client's Finished, and its receipt. */
enum { TURNS = 2 * SIDES, BUFFER_SIZE = 1 << 15 };

struct peers {
    const char *provider;
    SSL_CTX *context[SIDES];
    BIO *wire[SIDES];
    SSL *ssl[SIDES];
};

/* A library context with OpenSSL's provider, and with this one preferred if it is another. */
static OSSL_LIB_CTX *library_with(const char *provider) {
    OSSL_LIB_CTX *library = OSSL_LIB_CTX_new();
    CHECK(library && OSSL_PROVIDER_load(library, "default"));
    if (strcmp(provider, "default") != 0) {
        CHECK(OSSL_PROVIDER_load(library, provider));
        CHECK(EVP_set_default_properties(library, "?provider=fleetkem"));
    }
    return library;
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

static struct peers peers_of(const SSL_METHOD *methods[SIDES], OSSL_LIB_CTX *library,
                             const char *provider, const char *group) {
    struct peers peers = {.provider = provider};
    for (int side = 0; side < SIDES; side++) {
        SSL_CTX *context = peers.context[side] = SSL_CTX_new_ex(library, NULL, methods[side]);
        CHECK(context && SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION));
        CHECK(SSL_CTX_set1_groups_list(context, group) && SSL_CTX_set_num_tickets(context, 0));
    }
    EVP_PKEY *key = EVP_PKEY_Q_keygen(library, NULL, "EC", "P-256");
    CHECK(key);
    X509 *certificate = self_signed(library, key);
    CHECK(SSL_CTX_use_cert_and_key(peers.context[SERVER], certificate, key, NULL, 1));
    CHECK(X509_STORE_add_cert(SSL_CTX_get_cert_store(peers.context[CLIENT]), certificate));
    SSL_CTX_set_verify(peers.context[CLIENT], SSL_VERIFY_PEER, NULL);
    return peers;
}

static inline struct peers new_peers(OSSL_LIB_CTX *library, const char *provider,
                                     const char *group) {
    return peers_of((const SSL_METHOD *[]){TLS_method(), TLS_method()}, library, provider, group);
}

static inline void lay_wire(struct peers *peers) {
    CHECK(BIO_new_bio_pair(&peers->wire[CLIENT], BUFFER_SIZE, &peers->wire[SERVER], BUFFER_SIZE));
}

/* The turn is that of side `turn % SIDES`. A side's first makes its connection. */
static inline void take_turn(struct peers *peers, int turn) {
    int side = turn % SIDES, is_first = turn < SIDES;
    if (is_first) {
        CHECK(peers->ssl[side] = SSL_new(peers->context[side]));
        SSL_set_bio(peers->ssl[side], peers->wire[side], peers->wire[side]);
    }
    SSL *ssl = peers->ssl[side];
    int result = side == CLIENT ? SSL_connect(ssl) : SSL_accept(ssl);
    CHECK(SSL_get_error(ssl, result) == (is_first ? SSL_ERROR_WANT_READ : SSL_ERROR_NONE));
}

/* After the last turn: the side's key must have been the named provider's. */
static void check_provider(struct peers *peers, int side) {
    EVP_PKEY *key = NULL;
    SSL *ssl = peers->ssl[side];
    CHECK(side == CLIENT ? SSL_get_tmp_key(ssl, &key) : SSL_get_peer_tmp_key(ssl, &key));
    CHECK(strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), peers->provider) == 0);
    EVP_PKEY_free(key);
}
