/*
 * Every operation fits the stack that docs/c.md states, leaves no secret there or in the memory that
 * it frees, and survives a full heap. It is linked statically, with ld's --wrap for the allocator.
 */

#define _GNU_SOURCE
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>

#include "check.h"

enum { STACK_LEN = 128 * 1024, BATCH_STACK_LEN = 256 * 1024, GUARD_LEN = 64 * 1024, PIECE_LEN = 16 };

static exchange x, out, many;
static fleetkem_prepared_public_key *sender;
static fleetkem_prepared_private_key *receiver;
static volatile int heap_is_full, watching, secrets_freed;

static int holds(const void *memory, size_t len, buffer secret) {
    for (size_t at = 0; at + PIECE_LEN <= secret.len; at += PIECE_LEN)
        if (memmem(memory, len, secret.bytes + at, PIECE_LEN)) return 1;
    return 0;
}

static int holds_a_secret(const void *memory, size_t len) {
    /* A private key begins with its secret vector or is its seed. HQC's coins end in a public salt. */
    buffer key = {x.sk.bytes, 32}, message = {x.coins.bytes, PIECE_LEN};
    return holds(memory, len, x.seed) || holds(memory, len, key) || holds(memory, len, message) ||
           holds(memory, len, x.ss);
}

void __real_free(void *), *__real_malloc(size_t);
int __real_posix_memalign(void **, size_t, size_t);

void __wrap_free(void *block) {
    if (watching && block) secrets_freed += holds_a_secret(block, malloc_usable_size(block));
    __real_free(block);
}

void *__wrap_malloc(size_t len) { return heap_is_full ? NULL : __real_malloc(len); }

int __wrap_posix_memalign(void **block, size_t alignment, size_t len) {
    return heap_is_full ? ENOMEM : __real_posix_memalign(block, alignment, len);
}

static const fleetkem_hpke_parameters suite = {.kdf = FLEETKEM_HPKE_HKDF_SHA384,
                                               .aead = FLEETKEM_HPKE_AES_256_GCM};
static uint8_t sealed[FLEETKEM_MAX_CIPHERTEXT_LEN + 100], opened[32];

/* The plaintext is the seed's beginning, so that it is looked for too. */
static fleetkem_status seal(void) {
    size_t len = fleetkem_hpke_overhead(kem) + sizeof opened;
    if (len == sizeof opened) return FLEETKEM_OK;
    return fleetkem_hpke_seal(kem, replay, &x.coins, B(x.pk), &suite, x.seed.bytes, sizeof opened,
                              sealed, len);
}

static fleetkem_status open_sealed(void) {
    size_t len = fleetkem_hpke_overhead(kem) + sizeof opened;
    if (len == sizeof opened) return FLEETKEM_OK;
    return fleetkem_hpke_open(kem, B(x.sk), &suite, sealed, len, opened, sizeof opened);
}

#define STEPS(STEP)                                                                             \
    STEP(keygen, fleetkem_keygen(kem, replay, &x.seed, B(out.pk), B(out.sk)))                   \
    STEP(from_seed, fleetkem_keygen_from_seed(kem, B(x.seed), B(out.pk), B(out.sk)))            \
    STEP(check, fleetkem_check_private_key(kem, B(x.sk)))                                       \
    STEP(encaps, fleetkem_encapsulate(kem, replay, &x.coins, B(x.pk), B(out.ct), B(out.ss)))    \
    STEP(decaps, fleetkem_decapsulate(kem, B(x.sk), B(x.ct), B(out.ss)))                        \
    STEP(prepare_public, fleetkem_prepare_public_key(kem, B(x.pk), &sender))                    \
    STEP(prepare_private, fleetkem_prepare_private_key(kem, B(x.sk), &receiver))                \
    STEP(send, fleetkem_encapsulate_prepared(sender, replay, &x.coins, B(out.ct), B(out.ss)))   \
    STEP(receive, fleetkem_decapsulate_prepared(receiver, B(x.ct), B(out.ss)))                  \
    STEP(keygen_many, fleetkem_keygen_many(kem, replay, &x.seed, B(many.pk), B(many.sk)))       \
    STEP(encaps_many,                                                                           \
         fleetkem_encapsulate_many(kem, replay, &x.coins, B(many.pk), B(many.ct), B(many.ss)))  \
    STEP(decaps_many, fleetkem_decapsulate_many(kem, B(many.sk), B(many.ct), B(many.ss)))       \
    STEP(send_many,                                                                             \
         fleetkem_encapsulate_prepared_many(sender, replay, &x.coins, B(many.ct), B(many.ss)))  \
    STEP(receive_many, fleetkem_decapsulate_prepared_many(receiver, B(many.ct), B(many.ss)))    \
    STEP(seal, seal())                                                                          \
    STEP(open, open_sealed())                                                                   \
    STEP(free_public, (fleetkem_prepared_public_key_free(sender), FLEETKEM_OK))                 \
    STEP(free_private, (fleetkem_prepared_private_key_free(receiver), FLEETKEM_OK))              \
    STEP(ephemeral, fleetkem_keygen_prepared(kem, replay, &x.seed, B(out.pk), &receiver))       \
    STEP(free_ephemeral, (fleetkem_prepared_private_key_free(receiver), FLEETKEM_OK))

#define DEFINE(name, call) \
    static void step_##name(void) { OK(call); }
STEPS(DEFINE)

static void leak_to_stack(void) {
    volatile uint8_t copy[32];
    for (size_t i = 0; i < sizeof copy; i++) copy[i] = x.ss.bytes[i];
}

static void leak_to_heap(void) {
    volatile uint8_t *copy = malloc(32);
    for (size_t i = 0; i < 32; i++) copy[i] = x.ss.bytes[i];
    free((void *)copy);
}

static void (*volatile current_step)(void);

static void *run_step(void *unused) {
    /* Keeps the step's frames below those with which the thread ends. */
    volatile uint8_t gap[2048];
    gap[0] = 0;
    current_step();
    return gap[0] ? unused : NULL;
}

static size_t deepest;
static uint8_t last_stack[BATCH_STACK_LEN];

/* Runs a step on a fresh stack, and says whether it left a secret behind. */
static int leaks(void step(void), size_t len) {
    uint8_t *guard = mmap(NULL, GUARD_LEN + len, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    uint8_t *stack = guard + GUARD_LEN;
    CHECK(guard != MAP_FAILED && mprotect(stack, len, PROT_READ | PROT_WRITE) == 0);
    memset(stack, PATTERN, len);
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstack(&attributes, stack, len));
    current_step = step, secrets_freed = 0, watching = 1;
    CHECK(!pthread_create(&thread, &attributes, run_step, NULL) && !pthread_join(thread, NULL));
    watching = 0;

    size_t used = len;
    while (stack[len - used] == PATTERN) used--;
    if (used > deepest) deepest = used;
    int leaked = secrets_freed || holds_a_secret(stack, len);
    memcpy(last_stack, stack, len);
    munmap(guard, GUARD_LEN + len);
    return leaked;
}

static fleetkem_hpke_context *sealer, *opener;

/* Long enough for a cipher's widest kernel, which has the deepest frames. */
static uint8_t long_text[5000], long_message[sizeof long_text + 16];

static void seal_long(void) {
    OK(fleetkem_hpke_context_seal(sealer, NULL, 0, long_text, sizeof long_text, long_message,
                                  sizeof long_message));
}

static void open_long(void) {
    OK(fleetkem_hpke_context_open(opener, NULL, 0, long_message, sizeof long_message, long_text,
                                  sizeof long_text));
}

/* Round keys cannot be searched for, so this runs a step under two keys and compares the stacks. */
static int stack_follows_the_key(void step(void), uint16_t aead) {
    static uint8_t stacks[2][STACK_LEN];
    const fleetkem_hpke_parameters parameters = {.kdf = suite.kdf, .aead = aead};
    for (int run = 0; run < 2; run++) {
        x = random_exchange();
        OK(fleetkem_hpke_sender(kem, replay, &x.coins, B(x.pk), &parameters, NULL, B(x.ct), &sealer));
        OK(fleetkem_hpke_receiver(kem, B(x.sk), &parameters, NULL, B(x.ct), &opener));
        seal_long();
        leaks(step, STACK_LEN);
        memcpy(stacks[run], last_stack, STACK_LEN);
        fleetkem_hpke_context_free(sealer), fleetkem_hpke_context_free(opener);
        free_exchange(x);
    }
    /* A few addresses and a piece of the nonce may differ. The control leaves 32 bytes. */
    size_t differing = 0;
    for (size_t at = 0; at < STACK_LEN; at++) differing += stacks[0][at] != stacks[1][at];
    return differing > 24;
}

int main(void) {
    int failures = 0;
    FOR_EACH_ALGORITHM {
        x = random_exchange(), out = blank_exchange(), many = blank_exchanges(17);
#define RUN(name, call)                                                                \
    if (leaks(step_##name, strstr(#name, "many") ? BATCH_STACK_LEN : STACK_LEN)) {     \
        fprintf(stderr, "%s: " #name " left a secret\n", fleetkem_algorithm_name(kem)); \
        failures++;                                                                    \
    }
        STEPS(RUN)
        CHECK(leaks(leak_to_stack, STACK_LEN) && leaks(leak_to_heap, STACK_LEN));

        heap_is_full = 1;
        step_keygen(), step_encaps(), step_decaps(), step_seal(), step_open();
        step_keygen_many(), step_encaps_many(), step_decaps_many();
        const fleetkem_status full = FLEETKEM_ERROR_OUT_OF_MEMORY;
        CHECK(fleetkem_prepare_public_key(kem, B(x.pk), &sender) == full && !sender);
        CHECK(fleetkem_prepare_private_key(kem, B(x.sk), &receiver) == full && !receiver);
        heap_is_full = 0;
        free_exchange(x), free_exchange(out), free_exchange(many);
    }
    OK(fleetkem_algorithm_find("ML-KEM-768", &kem));
    for (uint16_t aead = FLEETKEM_HPKE_AES_128_GCM; aead <= FLEETKEM_HPKE_CHACHA20_POLY1305; aead++) {
        CHECK(!stack_follows_the_key(seal_long, aead));
        CHECK(!stack_follows_the_key(open_long, aead));
        CHECK(stack_follows_the_key(leak_to_stack, aead));
    }
    printf("deepest stack: %zu bytes\n", deepest);
    return failures != 0;
}
