/* What the C tests share. */

#include <fleetkem.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define OK(call) CHECK((call) == FLEETKEM_OK)

/* A buffer's pointer and length, as two arguments. */
#define B(buffer) (buffer).bytes, (buffer).len

/* The algorithm under test. */
static const fleetkem_algorithm *kem;

#define FOR_EACH_ALGORITHM for (size_t index_ = 0; (kem = fleetkem_algorithm_at(index_)); index_++)

static inline void fail(const char *file, int line, const char *condition) {
    const char *name = kem ? fleetkem_algorithm_name(kem) : "no algorithm";
    fprintf(stderr, "%s:%d: %s: failed: %s\n", file, line, name, condition);
    exit(1);
}

typedef struct {
    uint8_t *bytes;
    size_t len;
} buffer;

enum { PATTERN = 0xa5 };

/* Exactly `len` bytes of the heap, filled with the pattern. */
static inline buffer new_buffer(size_t len) {
    buffer made = {malloc(len), len};
    CHECK(made.bytes);
    memset(made.bytes, PATTERN, len);
    return made;
}

static inline int untouched(buffer output) {
    for (size_t i = 0; i < output.len; i++)
        if (output.bytes[i] != PATTERN) return 0;
    return 1;
}

static inline int equal(buffer a, buffer b) {
    return a.len == b.len && memcmp(a.bytes, b.bytes, a.len) == 0;
}

/* A random source that gives the bytes of the buffer that is its context. */
static inline int replay(void *context, uint8_t *bytes, size_t len) {
    const buffer *source = context;
    CHECK(len == source->len);
    memcpy(bytes, source->bytes, len);
    return 0;
}

/* Every string of one exchange. */
typedef struct {
    buffer seed, coins, pk, sk, ct, ss;
} exchange;

/* Room for the strings of `count` exchanges, back to back. */
static inline exchange blank_exchanges(size_t count) {
#define ROOM(item) new_buffer(count * fleetkem_##item##_len(kem))
    return (exchange){ROOM(seed),        ROOM(coins),      ROOM(public_key),
                      ROOM(private_key), ROOM(ciphertext), ROOM(shared_secret)};
}

static inline exchange blank_exchange(void) { return blank_exchanges(1); }

/* Computes the other strings from the seed and the coins. */
static inline void complete_exchange(exchange *x) {
    OK(fleetkem_keygen_from_seed(kem, B(x->seed), B(x->pk), B(x->sk)));
    OK(fleetkem_encapsulate(kem, replay, &x->coins, B(x->pk), B(x->ct), B(x->ss)));
}

static inline exchange random_exchange(void) {
    exchange x = blank_exchange();
    OK(fleetkem_os_random(NULL, B(x.seed)));
    OK(fleetkem_os_random(NULL, B(x.coins)));
    complete_exchange(&x);
    return x;
}

static inline void free_exchange(exchange x) {
    free(x.seed.bytes), free(x.coins.bytes), free(x.pk.bytes);
    free(x.sk.bytes), free(x.ct.bytes), free(x.ss.bytes);
}
