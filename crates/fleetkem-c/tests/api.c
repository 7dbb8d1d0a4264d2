/* Every function of fleetkem.h, used well and badly, for every algorithm. */

#define _DEFAULT_SOURCE
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

/* The test script defines HEADER_ROWS as ROW(prefix) for each FLEETKEM_prefix_NAME in the header. */
static void header_agrees_with_library(void) {
    size_t rows = 0;
#define LENGTH(prefix, ITEM, item)                                          \
    CHECK(FLEETKEM_##prefix##_##ITEM##_LEN == fleetkem_##item##_len(kem)); \
    CHECK(FLEETKEM_MAX_##ITEM##_LEN >= fleetkem_##item##_len(kem));
#define ROW(prefix)                                                             \
    OK(fleetkem_algorithm_find(FLEETKEM_##prefix##_NAME, &kem));                \
    CHECK(kem == fleetkem_algorithm_at(rows++));                                \
    CHECK(strcmp(fleetkem_algorithm_name(kem), FLEETKEM_##prefix##_NAME) == 0); \
    LENGTH(prefix, PUBLIC_KEY, public_key)                                      \
    LENGTH(prefix, PRIVATE_KEY, private_key)                                    \
    LENGTH(prefix, CIPHERTEXT, ciphertext)                                      \
    LENGTH(prefix, SHARED_SECRET, shared_secret)                                \
    LENGTH(prefix, SEED, seed)                                                  \
    LENGTH(prefix, COINS, coins)
    HEADER_ROWS
    CHECK(!fleetkem_algorithm_at(rows) && !fleetkem_algorithm_at(SIZE_MAX));
    CHECK(strcmp(fleetkem_version(), FLEETKEM_VERSION) == 0);
    printf("%zu algorithms on the %s back end\n", rows, fleetkem_backend());
}

static void fastest_backend_is_used(void) {
    CHECK(strcmp(fleetkem_backend(), "unknown") != 0);
#ifdef __x86_64__
    int fast = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    int wide = __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("vpclmulqdq");
    CHECK(strcmp(fleetkem_backend(), wide ? "avx512" : fast ? "avx2" : "portable") == 0);
#endif
}

static void names(void) {
    OK(fleetkem_algorithm_find("mlkem_768", &kem));
    CHECK(strcmp(fleetkem_algorithm_name(kem), "ML-KEM-768") == 0);
    CHECK(fleetkem_algorithm_find("Aigis-enc-2", &kem) == FLEETKEM_ERROR_UNFINISHED_NAME && !kem);
    const char *offered[] = {"Aigis-enc-2-SHAKE", "Aigis-enc-2-SM3"};
    for (size_t i = 0; i < 2; i++) {
        const char *name = fleetkem_algorithm_name(fleetkem_algorithm_candidate("Aigis-enc-2", i));
        CHECK(name && strcmp(name, offered[i]) == 0);
    }
    CHECK(!fleetkem_algorithm_candidate("Aigis-enc-2", 2) && !fleetkem_algorithm_candidate(NULL, 0));

    OK(fleetkem_algorithm_find("MLKEM768-X25519", &kem));
    CHECK(kem == fleetkem_algorithm_candidate("X25519MLKEM768", 0));
    CHECK(fleetkem_algorithm_find("X25519MLKEM768", &kem) == FLEETKEM_ERROR_TLS_GROUP && !kem);

    const char *unknown[] = {"", "-", "Kyber768", "ML-KEM-7680", "ML-KEM-768 ", "\xff\xfe"};
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++) {
        kem = fleetkem_algorithm_at(0);
        CHECK(fleetkem_algorithm_find(unknown[i], &kem) == FLEETKEM_ERROR_UNKNOWN_ALGORITHM && !kem);
        CHECK(!fleetkem_algorithm_candidate(unknown[i], 0));
    }
    CHECK(fleetkem_algorithm_find(NULL, &kem) == FLEETKEM_ERROR_NULL);
    CHECK(fleetkem_algorithm_find("ML-KEM-768", NULL) == FLEETKEM_ERROR_NULL);
    CHECK(!fleetkem_algorithm_name(NULL) && !fleetkem_seed_len(NULL) && !fleetkem_coins_len(NULL));
    CHECK(!fleetkem_public_key_len(NULL) && !fleetkem_private_key_len(NULL));
    CHECK(!fleetkem_ciphertext_len(NULL) && !fleetkem_shared_secret_len(NULL));
}

/* Programs have these numbers compiled in. Add to the list; never change it. */
static void statuses_keep_their_numbers(void) {
    const fleetkem_status statuses[] = {
        FLEETKEM_OK,
        FLEETKEM_ERROR_NULL,
        FLEETKEM_ERROR_OVERLAP,
        FLEETKEM_ERROR_UNKNOWN_ALGORITHM,
        FLEETKEM_ERROR_UNFINISHED_NAME,
        FLEETKEM_ERROR_PUBLIC_KEY_LEN,
        FLEETKEM_ERROR_PRIVATE_KEY_LEN,
        FLEETKEM_ERROR_CIPHERTEXT_LEN,
        FLEETKEM_ERROR_SHARED_SECRET_LEN,
        FLEETKEM_ERROR_SEED_LEN,
        FLEETKEM_ERROR_INVALID_PUBLIC_KEY,
        FLEETKEM_ERROR_INVALID_PRIVATE_KEY,
        FLEETKEM_ERROR_RANDOM,
        FLEETKEM_ERROR_OUT_OF_MEMORY,
        FLEETKEM_ERROR_INTERNAL,
        FLEETKEM_ERROR_INVALID_CIPHERTEXT,
        FLEETKEM_ERROR_TLS_GROUP,
        FLEETKEM_ERROR_HPKE_SUITE,
        FLEETKEM_ERROR_MESSAGE_LEN,
        FLEETKEM_ERROR_DECRYPTION,
        FLEETKEM_ERROR_KEY_FILE,
        FLEETKEM_ERROR_OTHER_KEY,
        FLEETKEM_ERROR_ENCRYPTED_KEY,
        FLEETKEM_ERROR_NO_SEED,
        FLEETKEM_ERROR_FORMAT,
        FLEETKEM_ERROR_CAPACITY,
        FLEETKEM_ERROR_HPKE_INPUT,
        FLEETKEM_ERROR_HPKE_SIDE,
        FLEETKEM_ERROR_PASSPHRASE,
    };
    const int count = sizeof statuses / sizeof *statuses;
    CHECK(strcmp(fleetkem_status_message(-count), "unknown status") == 0);
    for (int i = 0; i < count; i++) {
        CHECK(statuses[i] == -i);
        for (int j = i + 1; j <= count; j++)
            CHECK(strcmp(fleetkem_status_message(-i), fleetkem_status_message(-j)) != 0);
    }
}

/* An exchange, its keys prepared, and blank buffers for outputs. */
typedef struct {
    exchange x, out;
    fleetkem_prepared_public_key *sender;
    fleetkem_prepared_private_key *receiver;
} fixture;

static void run(void test(fixture *)) {
    fixture f = {random_exchange(), blank_exchange(), NULL, NULL};
    OK(fleetkem_prepare_public_key(kem, B(f.x.pk), &f.sender));
    OK(fleetkem_prepare_private_key(kem, B(f.x.sk), &f.receiver));
    test(&f);
    fleetkem_prepared_public_key_free(f.sender);
    fleetkem_prepared_private_key_free(f.receiver);
    free_exchange(f.x), free_exchange(f.out);
}

static int nothing_written(const fixture *f) {
    return untouched(f->out.pk) && untouched(f->out.sk) && untouched(f->out.ct) &&
           untouched(f->out.ss);
}

/* Whether `output` is `expected`. It is then blanked, so that the next call must write it again. */
static int gave(buffer output, buffer expected) {
    int same = equal(output, expected);
    memset(output.bytes, PATTERN, output.len);
    return same;
}

static void every_way_agrees(fixture *f) {
    exchange x = f->x, out = f->out;
    OK(fleetkem_keygen(kem, replay, &x.seed, B(out.pk), B(out.sk)));
    CHECK(gave(out.pk, x.pk) && gave(out.sk, x.sk));
    OK(fleetkem_check_public_key(kem, B(x.pk)));
    OK(fleetkem_check_private_key(kem, B(x.sk)));
    OK(fleetkem_encapsulate_prepared(f->sender, replay, &x.coins, B(out.ct), B(out.ss)));
    CHECK(gave(out.ct, x.ct) && gave(out.ss, x.ss));
    OK(fleetkem_decapsulate(kem, B(x.sk), B(x.ct), B(out.ss)));
    CHECK(gave(out.ss, x.ss));

    fleetkem_prepared_private_key *ephemeral;
    OK(fleetkem_keygen_prepared(kem, replay, &x.seed, B(out.pk), &ephemeral));
    OK(fleetkem_decapsulate_prepared(ephemeral, B(x.ct), B(out.ss)));
    CHECK(gave(out.pk, x.pk) && gave(out.ss, x.ss));
    fleetkem_prepared_private_key_free(ephemeral);

    /* A wrong ciphertext is no error, and gives one other secret whichever way it is opened. */
    x.ct.bytes[0] ^= 1;
    OK(fleetkem_decapsulate(kem, B(x.sk), B(x.ct), B(out.ss)));
    CHECK(!equal(out.ss, x.ss));
    memcpy(x.ss.bytes, B(out.ss));
    fleetkem_wipe(B(out.ss));
    for (size_t i = 0; i < out.ss.len; i++) CHECK(out.ss.bytes[i] == 0);
    OK(fleetkem_decapsulate_prechecked(kem, B(x.sk), B(x.ct), B(out.ss)));
    CHECK(gave(out.ss, x.ss));
    OK(fleetkem_decapsulate_prepared(f->receiver, B(x.ct), B(out.ss)));
    CHECK(gave(out.ss, x.ss));
}

/* Makes `call` with `b` as each wrong version of `good`. */
#define REFUSES(good, wrong_length, call)                                   \
    do {                                                                    \
        const size_t lengths[] = {0, good.len - 1, good.len + 1, SIZE_MAX}; \
        buffer b = {NULL, good.len};                                        \
        CHECK(call == FLEETKEM_ERROR_NULL);                                 \
        for (size_t i = 0; i < 4; i++) {                                    \
            b = (buffer){good.bytes, lengths[i]};                           \
            CHECK(call == FLEETKEM_ERROR_##wrong_length##_LEN);             \
        }                                                                   \
    } while (0)
#define NULL_REFUSED(call) CHECK(call == FLEETKEM_ERROR_NULL)

static int never_called(void *context, uint8_t *bytes, size_t len) {
    (void)context, (void)bytes, (void)len;
    CHECK(!"a refused call draws no randomness");
    return 1;
}

static void null_pointers_and_wrong_lengths(fixture *f) {
    exchange x = f->x, out = f->out;
    const fleetkem_random_fn r = never_called;
    REFUSES(out.pk, PUBLIC_KEY, fleetkem_keygen(kem, r, NULL, B(b), B(out.sk)));
    REFUSES(out.sk, PRIVATE_KEY, fleetkem_keygen(kem, r, NULL, B(out.pk), B(b)));
    NULL_REFUSED(fleetkem_keygen(NULL, r, NULL, B(out.pk), B(out.sk)));
    NULL_REFUSED(fleetkem_keygen(kem, NULL, NULL, B(out.pk), B(out.sk)));

    REFUSES(x.seed, SEED, fleetkem_keygen_from_seed(kem, B(b), B(out.pk), B(out.sk)));
    REFUSES(out.pk, PUBLIC_KEY, fleetkem_keygen_from_seed(kem, B(x.seed), B(b), B(out.sk)));
    REFUSES(out.sk, PRIVATE_KEY, fleetkem_keygen_from_seed(kem, B(x.seed), B(out.pk), B(b)));
    NULL_REFUSED(fleetkem_keygen_from_seed(NULL, B(x.seed), B(out.pk), B(out.sk)));

    REFUSES(x.pk, PUBLIC_KEY, fleetkem_check_public_key(kem, B(b)));
    REFUSES(x.sk, PRIVATE_KEY, fleetkem_check_private_key(kem, B(b)));
    NULL_REFUSED(fleetkem_check_public_key(NULL, B(x.pk)));
    NULL_REFUSED(fleetkem_check_private_key(NULL, B(x.sk)));

    REFUSES(x.pk, PUBLIC_KEY, fleetkem_encapsulate(kem, r, NULL, B(b), B(out.ct), B(out.ss)));
    REFUSES(out.ct, CIPHERTEXT, fleetkem_encapsulate(kem, r, NULL, B(x.pk), B(b), B(out.ss)));
    REFUSES(out.ss, SHARED_SECRET, fleetkem_encapsulate(kem, r, NULL, B(x.pk), B(out.ct), B(b)));
    NULL_REFUSED(fleetkem_encapsulate(NULL, r, NULL, B(x.pk), B(out.ct), B(out.ss)));
    NULL_REFUSED(fleetkem_encapsulate(kem, NULL, NULL, B(x.pk), B(out.ct), B(out.ss)));

    for (int prechecked = 0; prechecked < 2; prechecked++) {
        __auto_type open = prechecked ? fleetkem_decapsulate_prechecked : fleetkem_decapsulate;
        REFUSES(x.sk, PRIVATE_KEY, open(kem, B(b), B(x.ct), B(out.ss)));
        REFUSES(x.ct, CIPHERTEXT, open(kem, B(x.sk), B(b), B(out.ss)));
        REFUSES(out.ss, SHARED_SECRET, open(kem, B(x.sk), B(x.ct), B(b)));
        NULL_REFUSED(open(NULL, B(x.sk), B(x.ct), B(out.ss)));
    }

    fleetkem_prepared_public_key *sender = f->sender;
    fleetkem_prepared_private_key *receiver = f->receiver;
    REFUSES(out.ct, CIPHERTEXT, fleetkem_encapsulate_prepared(sender, r, NULL, B(b), B(out.ss)));
    REFUSES(out.ss, SHARED_SECRET, fleetkem_encapsulate_prepared(sender, r, NULL, B(out.ct), B(b)));
    NULL_REFUSED(fleetkem_encapsulate_prepared(NULL, r, NULL, B(out.ct), B(out.ss)));
    NULL_REFUSED(fleetkem_encapsulate_prepared(sender, NULL, NULL, B(out.ct), B(out.ss)));
    REFUSES(x.ct, CIPHERTEXT, fleetkem_decapsulate_prepared(receiver, B(b), B(out.ss)));
    REFUSES(out.ss, SHARED_SECRET, fleetkem_decapsulate_prepared(receiver, B(x.ct), B(b)));
    NULL_REFUSED(fleetkem_decapsulate_prepared(NULL, B(x.ct), B(out.ss)));

    REFUSES(x.pk, PUBLIC_KEY, fleetkem_prepare_public_key(kem, B(b), &sender));
    REFUSES(x.sk, PRIVATE_KEY, fleetkem_prepare_private_key(kem, B(b), &receiver));
    CHECK(!sender && !receiver);
    REFUSES(out.pk, PUBLIC_KEY, fleetkem_keygen_prepared(kem, r, NULL, B(b), &receiver));
    NULL_REFUSED(fleetkem_keygen_prepared(kem, r, NULL, B(out.pk), NULL));
    NULL_REFUSED(fleetkem_prepare_public_key(NULL, B(x.pk), &sender));
    NULL_REFUSED(fleetkem_prepare_private_key(NULL, B(x.sk), &receiver));
    NULL_REFUSED(fleetkem_prepare_public_key(kem, B(x.pk), NULL));
    NULL_REFUSED(fleetkem_prepare_private_key(kem, B(x.sk), NULL));

    NULL_REFUSED(fleetkem_os_random(NULL, NULL, 32));
    fleetkem_prepared_public_key_free(NULL);
    fleetkem_prepared_private_key_free(NULL);
    fleetkem_wipe(NULL, 32);
    CHECK(nothing_written(f));
}

static void overlapping_buffers(fixture *f) {
    exchange x = f->x, out = f->out;
    buffer arena = new_buffer(2 * (x.pk.len + x.sk.len + x.ct.len) + 1);
    /* A public key at an odd address, with room on both sides. */
    buffer pk = {arena.bytes + x.sk.len + x.ct.len + 1, x.pk.len};
    uint8_t *end = pk.bytes + pk.len;
#define OVERLAP_REFUSED(call) CHECK(call == FLEETKEM_ERROR_OVERLAP && untouched(arena))
    OVERLAP_REFUSED(fleetkem_keygen(kem, never_called, NULL, B(pk), pk.bytes, x.sk.len));
    OVERLAP_REFUSED(fleetkem_keygen(kem, never_called, NULL, B(pk), end - 1, x.sk.len));
    OVERLAP_REFUSED(fleetkem_keygen(kem, never_called, NULL, B(pk), pk.bytes - x.sk.len + 1, x.sk.len));
    OVERLAP_REFUSED(fleetkem_keygen_from_seed(kem, pk.bytes + 9, x.seed.len, B(pk), B(out.sk)));
    OVERLAP_REFUSED(fleetkem_encapsulate(kem, never_called, NULL, B(pk), end - 1, x.ct.len, B(out.ss)));
    OVERLAP_REFUSED(fleetkem_encapsulate(kem, never_called, NULL, B(x.pk), end, x.ct.len, end, x.ss.len));
    OVERLAP_REFUSED(fleetkem_encapsulate_prepared(f->sender, never_called, NULL, end, x.ct.len, end + 1, x.ss.len));
    CHECK(nothing_written(f));

    /* Neighbours do not overlap, and a shared secret may replace an input. */
    buffer sk = {pk.bytes - x.sk.len, x.sk.len}, ct = {end, x.ct.len};
    buffer in_pk = {pk.bytes, x.ss.len}, in_sk = {sk.bytes, x.ss.len}, in_ct = {ct.bytes, x.ss.len};
    OK(fleetkem_keygen_from_seed(kem, B(x.seed), B(pk), B(sk)));
    OK(fleetkem_encapsulate(kem, replay, &x.coins, B(pk), B(ct), B(in_pk)));
    CHECK(equal(ct, x.ct) && equal(in_pk, x.ss));
    OK(fleetkem_decapsulate(kem, B(sk), B(ct), B(in_ct)));
    CHECK(equal(in_ct, x.ss));
    OK(fleetkem_decapsulate(kem, B(sk), B(x.ct), B(in_sk)));
    CHECK(equal(in_sk, x.ss));
    memcpy(ct.bytes, B(x.ct));
    OK(fleetkem_decapsulate_prepared(f->receiver, B(ct), B(in_ct)));
    CHECK(equal(in_ct, x.ss));
    free(arena.bytes);
}

static void damaged_keys(fixture *f) {
    exchange x = f->x, out = f->out;
    /* Any 32 bytes are a private key of HQC or a hybrid. The others end with H(pk) and z. */
    if (x.sk.len != x.seed.len) {
        x.sk.bytes[x.sk.len - 33] ^= 1;
        fleetkem_prepared_private_key *receiver = f->receiver;
        const fleetkem_status invalid = FLEETKEM_ERROR_INVALID_PRIVATE_KEY;
        CHECK(fleetkem_check_private_key(kem, B(x.sk)) == invalid);
        CHECK(fleetkem_decapsulate(kem, B(x.sk), B(x.ct), B(out.ss)) == invalid);
        CHECK(fleetkem_prepare_private_key(kem, B(x.sk), &receiver) == invalid && !receiver);
    }
    /* All ones is out of range for ML-KEM and sets HQC's padding. The others compress their keys. */
    const char *name = fleetkem_algorithm_name(kem);
    if (strncmp(name, "ML-KEM", 6) == 0 || strncmp(name, "HQC", 3) == 0) {
        memset(x.pk.bytes, 0xff, x.pk.len);
        fleetkem_prepared_public_key *sender = f->sender;
        const fleetkem_status invalid = FLEETKEM_ERROR_INVALID_PUBLIC_KEY;
        CHECK(fleetkem_check_public_key(kem, B(x.pk)) == invalid);
        CHECK(fleetkem_encapsulate(kem, replay, &x.coins, B(x.pk), B(out.ct), B(out.ss)) == invalid);
        CHECK(fleetkem_prepare_public_key(kem, B(x.pk), &sender) == invalid && !sender);
    }
    CHECK(nothing_written(f));
}

/* Fills half of the bytes and fails, with a positive and a negative status in turn. */
static int give_up(void *context, uint8_t *bytes, size_t len) {
    int *calls = context;
    memset(bytes, 7, len / 2);
    return ++*calls % 2 ? 1 : -1;
}

static void failing_random_source(fixture *f) {
    exchange x = f->x, out = f->out;
    const fleetkem_status failed = FLEETKEM_ERROR_RANDOM;
    int calls = 0;
    CHECK(fleetkem_keygen(kem, give_up, &calls, B(out.pk), B(out.sk)) == failed);
    CHECK(fleetkem_encapsulate(kem, give_up, &calls, B(x.pk), B(out.ct), B(out.ss)) == failed);
    CHECK(fleetkem_encapsulate_prepared(f->sender, give_up, &calls, B(out.ct), B(out.ss)) == failed);
    CHECK(calls == 3 && nothing_written(f));
}

static void *many_exchanges(void *shared) {
    const fixture *f = shared;
    exchange own = blank_exchange();
    buffer received = new_buffer(own.ss.len);
    for (int i = 0; i < 20; i++) {
        OK(fleetkem_encapsulate_prepared(f->sender, fleetkem_os_random, NULL, B(own.ct), B(own.ss)));
        OK(fleetkem_decapsulate_prepared(f->receiver, B(own.ct), B(received)));
        CHECK(gave(received, own.ss));
    }
    free_exchange(own), free(received.bytes);
    return NULL;
}

static void threads_share_prepared_keys(fixture *f) {
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++) CHECK(pthread_create(&threads[i], NULL, many_exchanges, f) == 0);
    for (size_t i = 0; i < 4; i++) CHECK(pthread_join(threads[i], NULL) == 0);
}

static void fork_gives_different_secrets(fixture *f) {
    exchange out = f->out;
    int channel[2], status;
    CHECK(pipe(channel) == 0);
    pid_t child = fork();
    CHECK(child >= 0);
    OK(fleetkem_encapsulate_prepared(f->sender, fleetkem_os_random, NULL, B(out.ct), B(out.ss)));
    if (child == 0) _exit(write(channel[1], B(out.ss)) != (ssize_t)out.ss.len);
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    CHECK(read(channel[0], B(f->x.ss)) == (ssize_t)out.ss.len && !equal(f->x.ss, out.ss));
    close(channel[0]), close(channel[1]);
}

#include "batches.h"
#include "hpke.h"
#include "key_files.h"

int main(void) {
    header_agrees_with_library();
    fastest_backend_is_used();
    names();
    statuses_keep_their_numbers();
    FOR_EACH_ALGORITHM {
        run(every_way_agrees);
        run(null_pointers_and_wrong_lengths);
        run(overlapping_buffers);
        run(damaged_keys);
        run(failing_random_source);
        run(threads_share_prepared_keys);
        run(fork_gives_different_secrets);
        run(batches_give_what_single_calls_give);
        run(batches_refuse_whole);
        run(hpke_messages);
        run(hpke_contexts);
        run(key_files);
        if (kem == fleetkem_algorithm_at(0)) run(passphrases);
    }
}
