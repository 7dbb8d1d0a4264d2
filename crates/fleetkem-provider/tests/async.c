/* How much of an OpenSSL async job's stack is used, which has 32 KiB and no guard page.
 *
 *     async handshake GROUP...   in SSL_MODE_ASYNC: prints the client's and the server's bytes
 *     async keys KEY_TYPE...     every call on a key, with its file if it has one: prints the bytes
 *     async control BYTES...     a job that takes this many: prints the bytes
 *
 * The figures include OpenSSL's own frames. Each job's stack is painted as OpenSSL allocates it, and
 * gets room below, so that an overrun is measured too. */
#include <openssl/async.h>
#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/encoder.h>

#include "loopback.h"

enum { JOB_STACK = 32 << 10, ROOM_BELOW = 256 << 10, PAINT = 0xA5, MOST_BYTES = 15000 };

/* There is one job at a time. */
static _Alignas(16) unsigned char stack[ROOM_BELOW + JOB_STACK];
static int stack_is_taken;

static void *allocate(size_t size, const char *file, int line) {
    (void)line;
    if (size != JOB_STACK || !strstr(file, "async"))
        return malloc(size);
    CHECK(!stack_is_taken++);
    return (unsigned char *)memset(stack, PAINT, sizeof stack) + ROOM_BELOW;
}

static void *reallocate(void *memory, size_t size, const char *file, int line) {
    return (void)file, (void)line, realloc(memory, size);
}

static void release(void *memory, const char *file, int line) {
    (void)file, (void)line;
    if (memory == stack + ROOM_BELOW)
        stack_is_taken = 0;
    else
        free(memory);
}

/* Gives the depth that the job has reached, and frees it so that the next has fresh paint. */
static size_t end_job(void) {
    CHECK(stack_is_taken);
    size_t untouched = 0;
    while (stack[untouched] == PAINT)
        untouched++;
    ASYNC_cleanup_thread();
    return sizeof stack - untouched;
}

static OSSL_LIB_CTX *library;
static const char *name;

static void handshake(void) {
    struct peers peers = new_peers(library, "fleetkem", name);
    size_t deepest[SIDES] = {0};
    for (int side = 0; side < SIDES; side++)
        SSL_CTX_set_mode(peers.context[side], SSL_MODE_ASYNC);
    lay_wire(&peers);
    for (int turn = 0; turn < TURNS; turn++) {
        take_turn(&peers, turn);
        size_t depth = end_job();
        if (depth > deepest[turn % SIDES])
            deepest[turn % SIDES] = depth;
    }
    check_provider(&peers, CLIENT), check_provider(&peers, SERVER);
    printf("%s %zu %zu\n", name, deepest[CLIENT], deepest[SERVER]);
}

static EVP_PKEY_CTX *context_of(EVP_PKEY *key) {
    return EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
}

static void exchange(EVP_PKEY *public_key, EVP_PKEY *private_key) {
    static unsigned char ciphertext[MOST_BYTES], sent[80], received[80];
    size_t len = sizeof ciphertext, sent_len = sizeof sent, received_len = sizeof received;
    EVP_PKEY_CTX *sender = context_of(public_key), *receiver = context_of(private_key);
    CHECK(EVP_PKEY_encapsulate_init(sender, NULL) == 1);
    CHECK(EVP_PKEY_encapsulate(sender, ciphertext, &len, sent, &sent_len) == 1);
    CHECK(EVP_PKEY_decapsulate_init(receiver, NULL) == 1);
    CHECK(EVP_PKEY_decapsulate(receiver, received, &received_len, ciphertext, len - 1) != 1);
    ERR_clear_error();
    CHECK(EVP_PKEY_decapsulate(receiver, received, &received_len, ciphertext, len) == 1);
    CHECK(memcmp(sent, received, sent_len) == 0);
    EVP_PKEY_CTX_free(sender), EVP_PKEY_CTX_free(receiver);
}

static EVP_PKEY *imported(EVP_PKEY *key, const char *part) {
    static unsigned char bytes[MOST_BYTES];
    size_t len;
    CHECK(EVP_PKEY_get_octet_string_param(key, part, bytes, sizeof bytes, &len));
    OSSL_PARAM params[] = {OSSL_PARAM_octet_string(part, bytes, len), OSSL_PARAM_END};
    EVP_PKEY *copy = NULL;
    EVP_PKEY_CTX *context = context_of(key);
    CHECK(EVP_PKEY_fromdata_init(context) == 1);
    CHECK(EVP_PKEY_fromdata(context, &copy, EVP_PKEY_KEYPAIR, params) == 1);
    return copy;
}

/* These two callbacks pause the job, and `run_job` makes another call before it resumes. */
static int pause_for_export(const OSSL_PARAM *params, void *unused) {
    return (void)params, (void)unused, ASYNC_pause_job();
}

static int pause_for_passphrase(char *passphrase, int size, int is_writing, void *unused) {
    (void)size, (void)is_writing, (void)unused;
    CHECK(ASYNC_pause_job());
    return passphrase[0] = 'x', 1;
}

/* Gives NULL for a key whose files are not the provider's. */
static EVP_PKEY *through_file(EVP_PKEY *key, int selection, const char *cipher) {
    OSSL_ENCODER_CTX *encoder =
        OSSL_ENCODER_CTX_new_for_pkey(key, selection, "PEM", NULL, "provider=fleetkem");
    if (OSSL_ENCODER_CTX_get_num_encoders(encoder) == 0)
        return NULL;
    BIO *file = BIO_new(BIO_s_mem());
    CHECK(OSSL_ENCODER_CTX_set_cipher(encoder, cipher, NULL));
    CHECK(OSSL_ENCODER_CTX_set_pem_password_cb(encoder, pause_for_passphrase, NULL));
    CHECK(OSSL_ENCODER_to_bio(encoder, file));
    CHECK(EVP_PKEY_print_private(BIO_new(BIO_s_null()), key, 0, NULL));
    if (cipher)
        return key;
    EVP_PKEY *copy = NULL;
    CHECK(OSSL_DECODER_from_bio(
        OSSL_DECODER_CTX_new_for_pkey(&copy, "PEM", NULL, name, selection, library, NULL), file));
    return copy;
}

static int use_keys(void *unused) {
    (void)unused;
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, name, NULL);
    CHECK(EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_generate(context, &key) == 1);
    CHECK(EVP_PKEY_check(context_of(key)) == 1 && EVP_PKEY_eq(key, EVP_PKEY_dup(key)) == 1);
    CHECK(EVP_PKEY_export(key, EVP_PKEY_KEYPAIR, pause_for_export, NULL));
    EVP_PKEY *public_key = imported(key, OSSL_PKEY_PARAM_PUB_KEY);
    EVP_PKEY *private_key = imported(key, OSSL_PKEY_PARAM_PRIV_KEY);
    exchange(public_key, private_key), exchange(key, imported(key, "seed"));
    if (through_file(key, EVP_PKEY_KEYPAIR, NULL)) {
        exchange(through_file(key, EVP_PKEY_PUBLIC_KEY, NULL),
                 through_file(private_key, EVP_PKEY_KEYPAIR, NULL));
        /* Encrypting is slow, and the same for all. */
        if (strcmp(name, "HQC-5-v5.1") == 0)
            through_file(key, EVP_PKEY_KEYPAIR, "AES-256-CBC");
    }
    EVP_PKEY_free(public_key), EVP_PKEY_free(private_key);
    return 1;
}

static int use_stack(void *unused) {
    volatile unsigned char frame[atoi(name)];
    return (void)unused, frame[0] = 1, frame[0];
}

static void run_job(int (*body)(void *)) {
    ASYNC_JOB *job = NULL;
    ASYNC_WAIT_CTX *wait = ASYNC_WAIT_CTX_new();
    int status, result;
    while ((status = ASYNC_start_job(&job, wait, &result, body, NULL, 0)) == ASYNC_PAUSE) {
        EVP_PKEY *key = NULL;
        EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, name, NULL);
        CHECK(EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_generate(context, &key) == 1);
    }
    CHECK(status == ASYNC_FINISH && result == 1);
    printf("%s %zu\n", name, end_job());
}

int main(int argc, char **argv) {
    CHECK(argc > 2 && CRYPTO_set_mem_functions(allocate, reallocate, release));
    CHECK(OPENSSL_init_ssl(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    library = library_with("fleetkem");
    for (int i = 2; (name = argv[i]); i++) {
        if (strcmp(argv[1], "handshake") == 0)
            handshake();
        else
            run_job(strcmp(argv[1], "keys") == 0 ? use_keys : use_stack);
    }
    return 0;
}
