/* A worker that times users' jobs from C, by fleetkem and by OpenSSL. Its protocol is in
 * ../harness/src/lib.rs, and the jobs are described in docs/performance.md. */
#include <fleetkem.h>
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CHECK(condition) ((condition) ? (void)0 : (fputs("failed: " #condition "\n", stderr), exit(1)))
#define OK(call) CHECK((call) == FLEETKEM_OK)
#define RANDOM fleetkem_os_random, NULL
#define PASSPHRASE "correct horse"
enum { BATCH = 10000, LARGE = 16 << 20, ITERATIONS = 600000, PASSPHRASE_LEN = sizeof PASSPHRASE - 1 };

/* What a case works on. */
struct job {
    const fleetkem_algorithm *kem;
    /* OpenSSL's algorithm that does the same work. */
    const char *theirs;
    size_t count;
    fleetkem_hpke_parameters how;
    int locked;
};

static uint8_t pk[FLEETKEM_MAX_PUBLIC_KEY_LEN], sk[FLEETKEM_MAX_PRIVATE_KEY_LEN], seed[64];
static uint8_t text[LARGE], opened[LARGE], file[FLEETKEM_MAX_KEY_FILE_LEN];

/* Messages. */

static fleetkem_prepared_public_key *sender;
static fleetkem_prepared_private_key *receiver;
/* Each cipher's message of each size. */
static uint8_t messages[3][2][LARGE + FLEETKEM_MAX_CIPHERTEXT_LEN];
#define MESSAGE(job) messages[job->how.aead - 1][job->count == LARGE], job->count + fleetkem_hpke_overhead(job->kem)

static void encrypt(const struct job *job) {
    OK(fleetkem_hpke_seal_prepared(sender, RANDOM, &job->how, text, job->count, MESSAGE(job)));
}

static void decrypt(const struct job *job) {
    OK(fleetkem_hpke_open_prepared_over(receiver, &job->how, MESSAGE(job), opened, job->count));
}

/* Keys. Both libraries load the same two files. */

static uint8_t stored[2][FLEETKEM_MAX_KEY_FILE_LEN];
static size_t stored_len[2], file_len;
static EVP_PKEY *their_key;
#define PAIR(kem) pk, fleetkem_public_key_len(kem), sk, fleetkem_private_key_len(kem)

static void make(const struct job *job) { OK(fleetkem_keygen(job->kem, RANDOM, PAIR(job->kem))); }

static void save(const struct job *job) {
    uint8_t plain[256];
    size_t len;
    if (!job->locked) {
        OK(fleetkem_write_private_key(job->kem, seed, sizeof seed, FLEETKEM_PEM, file, sizeof file, &file_len));
        return;
    }
    OK(fleetkem_write_private_key(job->kem, seed, sizeof seed, FLEETKEM_DER, plain, sizeof plain, &len));
    OK(fleetkem_lock_key_file(RANDOM, plain, len, (const uint8_t *)PASSPHRASE, PASSPHRASE_LEN, FLEETKEM_PEM, file,
                              sizeof file, &file_len));
}

static void load(const struct job *job) {
    if (!job->locked) {
        OK(fleetkem_read_private_key(job->kem, stored[0], stored_len[0], PAIR(job->kem)));
        return;
    }
    OK(fleetkem_unlock_key_file(stored[1], stored_len[1], (const uint8_t *)PASSPHRASE, PASSPHRASE_LEN, FLEETKEM_DER,
                                file, sizeof file, &file_len));
    OK(fleetkem_read_private_key(job->kem, file, file_len, PAIR(job->kem)));
}

static EVP_PKEY *generated(const struct job *job) {
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, job->theirs);
    CHECK(key);
    return key;
}

static void they_make(const struct job *job) { EVP_PKEY_free(generated(job)); }

static void they_save(const struct job *job) {
    BIO *out = BIO_new(BIO_s_mem());
    if (job->locked) {
        PKCS8_PRIV_KEY_INFO *plain = EVP_PKEY2PKCS8(their_key);
        X509_SIG *locked = PKCS8_encrypt(-1, EVP_aes_256_cbc(), PASSPHRASE, PASSPHRASE_LEN, NULL, 0, ITERATIONS, plain);
        CHECK(locked && PEM_write_bio_PKCS8(out, locked));
        X509_SIG_free(locked), PKCS8_PRIV_KEY_INFO_free(plain);
    } else {
        CHECK(PEM_write_bio_PrivateKey(out, their_key, NULL, NULL, 0, NULL, NULL));
    }
    BIO_free(out);
}

static EVP_PKEY *loaded(int locked) {
    BIO *in = BIO_new_mem_buf(stored[locked], (int)stored_len[locked]);
    EVP_PKEY *key = PEM_read_bio_PrivateKey(in, NULL, NULL, PASSPHRASE);
    CHECK(key && BIO_free(in));
    return key;
}

static void they_load(const struct job *job) { EVP_PKEY_free(loaded(job->locked)); }

/* Exchanges: a new key, an encapsulation to its public bytes, and a decapsulation. */

static void exchange(const struct job *job) {
    uint8_t ct[FLEETKEM_MAX_CIPHERTEXT_LEN], sent[32], received[32];
    size_t pk_len = fleetkem_public_key_len(job->kem), ct_len = fleetkem_ciphertext_len(job->kem);
    fleetkem_prepared_private_key *key;
    OK(fleetkem_keygen_prepared(job->kem, RANDOM, pk, pk_len, &key));
    OK(fleetkem_encapsulate(job->kem, RANDOM, pk, pk_len, ct, ct_len, sent, sizeof sent));
    OK(fleetkem_decapsulate_prepared(key, ct, ct_len, received, sizeof received));
    fleetkem_prepared_private_key_free(key);
    CHECK(memcmp(sent, received, sizeof sent) == 0);
}

static void exchange_many(const struct job *job) {
    size_t pks_len = BATCH * fleetkem_public_key_len(job->kem), sks_len = BATCH * fleetkem_private_key_len(job->kem);
    size_t cts_len = BATCH * fleetkem_ciphertext_len(job->kem);
    static uint8_t pks[BATCH * 1216], sks[BATCH * 2400], cts[BATCH * 1120], sent[BATCH * 32], received[BATCH * 32];
    CHECK(pks_len <= sizeof pks && sks_len <= sizeof sks && cts_len <= sizeof cts);
    OK(fleetkem_keygen_many(job->kem, RANDOM, pks, pks_len, sks, sks_len));
    OK(fleetkem_encapsulate_many(job->kem, RANDOM, pks, pks_len, cts, cts_len, sent, sizeof sent));
    OK(fleetkem_decapsulate_many(job->kem, sks, sks_len, cts, cts_len, received, sizeof received));
    CHECK(memcmp(sent, received, sizeof sent) == 0);
}

static void they_exchange(const struct job *job) {
    for (size_t i = 0; i < job->count; i++) {
        uint8_t ct[FLEETKEM_MAX_CIPHERTEXT_LEN], sent[64], received[64];
        size_t pk_len, ct_len = sizeof ct, len = sizeof sent;
        EVP_PKEY *key = generated(job), *public = EVP_PKEY_new();
        CHECK(EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, pk, sizeof pk, &pk_len));
        CHECK(EVP_PKEY_copy_parameters(public, key) && EVP_PKEY_set1_encoded_public_key(public, pk, pk_len));
        EVP_PKEY_CTX *to = EVP_PKEY_CTX_new(public, NULL), *from = EVP_PKEY_CTX_new(key, NULL);
        CHECK(EVP_PKEY_encapsulate_init(to, NULL) > 0 && EVP_PKEY_encapsulate(to, ct, &ct_len, sent, &len) > 0);
        CHECK(EVP_PKEY_decapsulate_init(from, NULL) > 0 && EVP_PKEY_decapsulate(from, received, &len, ct, ct_len) > 0);
        CHECK(memcmp(sent, received, len) == 0);
        EVP_PKEY_CTX_free(to), EVP_PKEY_CTX_free(from), EVP_PKEY_free(public), EVP_PKEY_free(key);
    }
}

/* The cases. */

typedef void step(const struct job *);
static struct {
    step *run;
    struct job job;
} cases[64];
static int case_count;

/* Lists a step of the job "BEGINNING, END", as we do it, and as OpenSSL does if it can. */
static void add(const char *beginning, const char *end, const char *name, struct job job, step *ours, step *theirs) {
    printf("case\t%s, %s\tfleetkem\tfrom C\t%s\n", beginning, end, name);
    cases[case_count].run = ours, cases[case_count++].job = job;
    if (!theirs) return;
    printf("case\t%s, %s\tOpenSSL %s\tfrom C\t%s\n", beginning, end, OpenSSL_version(OPENSSL_VERSION_STRING), name);
    cases[case_count].run = theirs, cases[case_count++].job = job;
}

static void add_messages(struct job job) {
    const char *ciphers[] = {"AES-128-GCM", "AES-256-GCM", "ChaCha20-Poly1305"};
    make(&job);
    OK(fleetkem_prepare_public_key(job.kem, pk, fleetkem_public_key_len(job.kem), &sender));
    OK(fleetkem_prepare_private_key(job.kem, sk, fleetkem_private_key_len(job.kem), &receiver));
    memset(text, 'a', sizeof text);
    for (int large = 0; large < 2; large++) {
        for (int cipher = 0; cipher < 3; cipher++) {
            job.count = large ? LARGE : 100;
            job.how = (fleetkem_hpke_parameters){.kdf = FLEETKEM_HPKE_HKDF_SHA256, .aead = cipher + 1};
            encrypt(&job);
            add(large ? "HPKE, 16 MiB" : "HPKE, 100 bytes", ciphers[cipher], "encrypt", job, encrypt, NULL);
            add(large ? "HPKE, 16 MiB" : "HPKE, 100 bytes", ciphers[cipher], "decrypt", job, decrypt, NULL);
        }
    }
}

static void add_keys(struct job job) {
    OK(fleetkem_os_random(NULL, seed, sizeof seed));
    add("A key", "PEM", "make", job, make, they_make);
    for (job.locked = 0; job.locked < 2; job.locked++) {
        save(&job);
        memcpy(stored[job.locked], file, stored_len[job.locked] = file_len);
        add("A key", job.locked ? "under a passphrase" : "PEM", "save", job, save, they_save);
        add("A key", job.locked ? "under a passphrase" : "PEM", "load", job, load, they_load);
    }
    their_key = loaded(0);
}

static void add_exchanges(struct job job) {
    job.count = 1;
    add("One exchange", fleetkem_algorithm_name(job.kem), "exchange", job, exchange, they_exchange);
    job.count = BATCH;
    add("10,000 exchanges", fleetkem_algorithm_name(job.kem), "exchange", job, exchange_many, they_exchange);
}

static long nanoseconds(int number, int count) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    while (count--) cases[number].run(&cases[number].job);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (end.tv_sec - start.tv_sec) * 1000000000L + end.tv_nsec - start.tv_nsec;
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    struct job ml_kem = {.theirs = "ML-KEM-768"}, x_wing = {.theirs = "X25519MLKEM768"};
    OK(fleetkem_algorithm_find("ML-KEM-768", &ml_kem.kem));
    OK(fleetkem_algorithm_find("X-Wing", &x_wing.kem));
    add_messages(x_wing), add_keys(ml_kem), add_exchanges(ml_kem), add_exchanges(x_wing);
    puts("");

    char request[64];
    for (int number, count; fgets(request, sizeof request, stdin);) {
        if (sscanf(request, "time %d %d", &number, &count) != 2) {
            puts("-");
            continue;
        }
        CHECK(number >= 0 && number < case_count);
        /* Other workers have had the caches since the last sample. */
        nanoseconds(number, count / 4);
        printf("%ld\n", nanoseconds(number, count));
    }
    return 0;
}
