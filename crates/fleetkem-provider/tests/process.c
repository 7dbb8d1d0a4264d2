/* What only a whole process can show about the provider.
 *
 *     process CHECK KEY_TYPE...
 *
 * Prints each key type that passes, and stops at the first that does not. This program's getrandom
 * stands in for the C library's, so it can fail on request and knows every secret drawn. Its
 * mprotect and munmap do too, so it knows where the provider's own stacks are. */
#define _GNU_SOURCE
#include <errno.h>
#include <malloc.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))

/* Threads get the 128 KiB of stack that musl gives. */
enum { STACK_SIZE = 128 << 10, THREADS = 8, MOST_BYTES = 15000, REASON_RANDOM = 7 };

struct bytes {
    size_t len;
    unsigned char data[MOST_BYTES];
};

/* Large, so kept off the small stacks. */
struct exchange {
    struct bytes ciphertext, sent, received, private_key;
};

static OSSL_LIB_CTX *library;
static const char *key_type;

static void fail(int line, const char *condition) {
    fprintf(stderr, "%s, line %d: %s\n", key_type, line, condition);
    ERR_print_errors_fp(stderr);
    _exit(1);
}

/* Bytes that getrandom may still give, or -1 for any number; and where it records them. */
static long random_left = -1;
static struct bytes *drawn;

ssize_t getrandom(void *buffer, size_t len, unsigned flags) {
    if (len > 0 && random_left == 0)
        return errno = EIO, -1;
    if (random_left > 0) {
        len = len < (size_t)random_left ? len : (size_t)random_left;
        random_left -= len;
    }
    ssize_t got = syscall(SYS_getrandom, buffer, len, flags);
    /* Bytewise, so that no vector register keeps a copy. */
    for (ssize_t i = 0; drawn && i < got; i++)
        drawn->data[drawn->len++] = ((volatile unsigned char *)buffer)[i];
    return got;
}

/* The provider opens each of its stacks with mprotect, above a guard page. */
static struct {
    unsigned char *_Atomic start;
    size_t size;
} stacks[256];
static _Atomic size_t stacks_made;

int mprotect(void *start, size_t size, int protection) {
    size_t index = stacks_made++;
    CHECK(index < sizeof stacks / sizeof *stacks);
    stacks[index].size = size, stacks[index].start = start;
    return syscall(SYS_mprotect, start, size, protection);
}

int munmap(void *start, size_t size) {
    for (size_t i = 0; i < stacks_made; i++)
        if ((uintptr_t)stacks[i].start - (uintptr_t)start < size)
            stacks[i].start = NULL;
    return syscall(SYS_munmap, start, size);
}

static int same(const struct bytes *a, const struct bytes *b) {
    return a->len == b->len && CRYPTO_memcmp(a->data, b->data, a->len) == 0;
}

static EVP_PKEY *generate(void) {
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, key_type, NULL);
    CHECK(context && EVP_PKEY_keygen_init(context) == 1);
    EVP_PKEY_generate(context, &key);
    EVP_PKEY_CTX_free(context);
    return key;
}

static int encapsulate(EVP_PKEY *key, struct exchange *e) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    CHECK(context && EVP_PKEY_encapsulate_init(context, NULL) == 1);
    e->ciphertext.len = e->sent.len = MOST_BYTES;
    int result = EVP_PKEY_encapsulate(context, e->ciphertext.data, &e->ciphertext.len, e->sent.data,
                                      &e->sent.len);
    EVP_PKEY_CTX_free(context);
    return result == 1;
}

static int decapsulate(EVP_PKEY *key, struct exchange *e) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    CHECK(context && EVP_PKEY_decapsulate_init(context, NULL) == 1);
    e->received.len = MOST_BYTES;
    int result = EVP_PKEY_decapsulate(context, e->received.data, &e->received.len,
                                      e->ciphertext.data, e->ciphertext.len);
    EVP_PKEY_CTX_free(context);
    return result == 1 && same(&e->sent, &e->received);
}

static void export_private(EVP_PKEY *key, struct bytes *out) {
    CHECK(EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_PRIV_KEY, out->data, MOST_BYTES,
                                          &out->len));
}

static EVP_PKEY *import_private(const struct bytes *in) {
    return EVP_PKEY_new_raw_private_key_ex(library, key_type, NULL, in->data, in->len);
}

static void check_exchange(void) {
    struct exchange *e = malloc(sizeof *e);
    EVP_PKEY *key = generate();
    CHECK(e && key && encapsulate(key, e));
    export_private(key, &e->private_key);
    EVP_PKEY *copy = import_private(&e->private_key);
    CHECK(copy && decapsulate(copy, e));
    e->ciphertext.len--, e->private_key.len--;
    CHECK(!decapsulate(copy, e) && !import_private(&e->private_key));
    ERR_clear_error();
    EVP_PKEY_free(copy), EVP_PKEY_free(key), free(e);
}

/* `stack` is null, or STACK_SIZE bytes to run on. */
static pthread_t start_thread(void *(*body)(void *), void *stack) {
    pthread_t thread;
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK((stack ? pthread_attr_setstack(&attributes, stack, STACK_SIZE)
                 : pthread_attr_setstacksize(&attributes, STACK_SIZE)) == 0);
    CHECK(pthread_create(&thread, &attributes, body, NULL) == 0);
    return thread;
}

static pthread_barrier_t barrier;
static EVP_PKEY *shared_key;

static void *exchange_in_thread(void *unused) {
    pthread_barrier_wait(&barrier);
    check_exchange();
    if (pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD)
        shared_key = generate();
    pthread_barrier_wait(&barrier);
    struct exchange *e = malloc(sizeof *e);
    for (int i = 0; i < 4; i++)
        CHECK(e && encapsulate(shared_key, e) && decapsulate(shared_key, e));
    free(e);
    return unused;
}

/* Threads make the first calls together, and then share one key. */
static void check_threads(void) {
    pthread_t threads[THREADS];
    CHECK(pthread_barrier_init(&barrier, NULL, THREADS) == 0);
    for (int i = 0; i < THREADS; i++)
        threads[i] = start_thread(exchange_in_thread, NULL);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    pthread_barrier_destroy(&barrier);
    EVP_PKEY_free(shared_key);
}

static void *map(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(memory != MAP_FAILED);
    return memory;
}

static void check_fork(void) {
    struct exchange *e = map(2 * sizeof *e);
    EVP_PKEY *key = generate();
    CHECK(key && encapsulate(key, e));
    pid_t child = fork();
    CHECK(child >= 0 && encapsulate(key, &e[child == 0]));
    export_private(generate(), &e[child == 0].private_key);
    if (child == 0)
        _exit(0);
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    CHECK(!same(&e[0].private_key, &e[1].private_key) && !same(&e[0].sent, &e[1].sent));
    CHECK(decapsulate(key, &e[0]) && decapsulate(key, &e[1]));
}

static int failed_for_randomness(void) {
    int reason = ERR_GET_REASON(ERR_peek_error());
    ERR_clear_error();
    return reason == REASON_RANDOM;
}

/* The source fails at once, or part of the way through; first before any success, then after one. */
static void check_random_failure(void) {
    static const struct bytes blank = {.len = MOST_BYTES};
    for (long given = 0; given < 32; given += 31) {
        struct exchange *e = map(sizeof *e);
        random_left = given;
        CHECK(!generate() && failed_for_randomness());
        random_left = -1;
        EVP_PKEY *key = generate();
        random_left = given;
        CHECK(key && !encapsulate(key, e) && failed_for_randomness());
        CHECK(same(&e->ciphertext, &blank) && same(&e->sent, &blank));
        random_left = -1;
        CHECK(encapsulate(key, e) && decapsulate(key, e));
    }
}

/* Whether memory holds any 16-byte piece of a secret. */
static int holds(const void *memory, size_t size, const unsigned char *secret, size_t len) {
    for (size_t at = 0; at + 16 <= len; at += 16)
        if (memmem(memory, size, secret + at, 16))
            return 1;
    return 0;
}

/* The secrets of the exchange under watch. They live in mappings that are not searched. */
static struct exchange *watched;
static EVP_PKEY *watched_key;
static unsigned char *heap_start;

static int holds_secret(const void *memory, size_t size) {
    /* A private key starts with its secrets, and a public key may follow from byte 192. */
    size_t private_len = watched->private_key.len < 192 ? watched->private_key.len : 192;
    return holds(memory, size, drawn->data, drawn->len) ||
           holds(memory, size, watched->sent.data, watched->sent.len) ||
           holds(memory, size, watched->private_key.data, private_len);
}

/* A search of all would be slow, so it starts at the first page that was ever touched. */
static int own_stacks_hold_secret(void) {
    int found = 0;
    CHECK(stacks_made > 0);
    for (size_t i = 0; i < stacks_made; i++) {
        unsigned char *at = stacks[i].start, *end = at + stacks[i].size, is_touched[4096];
        CHECK(at && stacks[i].size <= sizeof is_touched * 4096);
        CHECK(mincore(at, stacks[i].size, is_touched) == 0);
        for (int page = 0; at < end && !(is_touched[page] & 1); page++)
            at += getpagesize();
        found |= holds_secret(at, end - at);
    }
    return found;
}

static int heap_holds_secret(void) {
    return holds_secret(heap_start, (unsigned char *)sbrk(0) - heap_start);
}

enum { GENERATE, ENCAPSULATE, DECAPSULATE, IMPORT, REFUSE_CIPHERTEXT, REFUSE_KEY, CONTROL, STEPS };
static const char *const step_names[STEPS] = {
    "generate", "encapsulate", "decapsulate", "import", "refuse ciphertext", "refuse key", "control",
};
static int step;

static void *take_step(void *unused) {
    struct exchange *e = watched;
    if (step == GENERATE) {
        CHECK(watched_key = generate());
        export_private(watched_key, &e->private_key);
    } else if (step == ENCAPSULATE) {
        CHECK(encapsulate(watched_key, e));
        /* HQC's coins end in a salt, which is public. X25519's key follows. */
        if (strstr(key_type, "HQC"))
            memfrob(drawn->data + drawn->len - (strstr(key_type, "X25519") ? 32 : 0) - 16, 16);
    } else if (step == DECAPSULATE) {
        CHECK(decapsulate(watched_key, e));
    } else if (step == IMPORT) {
        EVP_PKEY_free(watched_key);
        CHECK(watched_key = import_private(&e->private_key));
    } else if (step == REFUSE_CIPHERTEXT) {
        /* This spoils a point at the end, or else the KEM's ciphertext. */
        memset(e->ciphertext.data + e->ciphertext.len - 32, 0, 32);
        CHECK(!decapsulate(watched_key, e));
    } else if (step == REFUSE_KEY) {
        /* This damages a lattice key, and lies beyond the end of an HQC key. */
        memset(e->private_key.data + 312, 0, 39);
        EVP_PKEY_free(import_private(&e->private_key));
    } else {
        volatile unsigned char left_behind[8192];
        for (int i = 0; i < 32; i++)
            left_behind[i] = e->sent.data[i];
        (void)left_behind;
        memcpy(stacks[0].start + stacks[0].size - 64, e->sent.data, 32);
    }
    return unused;
}

/* After each step its thread's stack and the provider's are searched, and after the last the heap.
 * Each search is shown to find a secret that is there. */
static void check_leftovers(void) {
    watched = map(sizeof *watched), drawn = map(sizeof *drawn);
    for (step = 0; step < STEPS; step++) {
        void *stack = map(STACK_SIZE);
        CHECK(pthread_join(start_thread(take_step, stack), NULL) == 0);
        int is_control = step == CONTROL;
        if (holds_secret(stack, STACK_SIZE) != is_control || own_stacks_hold_secret() != is_control)
            fail(__LINE__, step_names[step]);
        munmap(stack, STACK_SIZE);
    }
    memset(stacks[0].start + stacks[0].size - 64, 0, 32);
    CHECK(drawn->len >= 64 && heap_holds_secret());
    EVP_PKEY_free(watched_key);
    CHECK(!heap_holds_secret());
}

static OSSL_PROVIDER *provider;

static void load(void) {
    CHECK(library = OSSL_LIB_CTX_new());
    CHECK(provider = OSSL_PROVIDER_load(library, "fleetkem"));
}

static void unload(void) {
    OSSL_PROVIDER_unload(provider);
    OSSL_LIB_CTX_free(library);
}

static void *exchange_and_linger(void *unused) {
    check_exchange();
    OPENSSL_thread_stop_ex(library);
    pthread_barrier_wait(&barrier), pthread_barrier_wait(&barrier);
    return unused;
}

/* Unloading frees every stack, and a thread that used the provider can still end afterwards. */
static void check_unload(void) {
    CHECK(pthread_barrier_init(&barrier, NULL, 2) == 0);
    pthread_t thread = start_thread(exchange_and_linger, NULL);
    pthread_barrier_wait(&barrier);
    unload();
    CHECK(stacks_made > 0);
    while (stacks_made > 0)
        CHECK(!stacks[--stacks_made].start);
    pthread_barrier_wait(&barrier);
    CHECK(pthread_join(thread, NULL) == 0 && pthread_barrier_destroy(&barrier) == 0);
    load();
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } checks[] = {
        {"exchange", check_exchange},   {"threads", check_threads},
        {"fork", check_fork},           {"random-failure", check_random_failure},
        {"leftovers", check_leftovers}, {"unload", check_unload},
    };
    /* One heap that never shrinks, so that all freed memory can be searched. */
    mallopt(M_ARENA_MAX, 1), mallopt(M_MMAP_MAX, 0), mallopt(M_TRIM_THRESHOLD, -1);
    heap_start = sbrk(0);

    CHECK(argc > 2 && OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    load();
    for (size_t check = 0; check < sizeof checks / sizeof *checks; check++)
        for (int i = 2; i < argc && strcmp(argv[1], checks[check].name) == 0; i++) {
            key_type = argv[i];
            checks[check].run();
            puts(key_type);
        }
    unload();
    return 0;
}
