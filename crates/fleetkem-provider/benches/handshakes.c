/* A worker for scripts/bench that times full TLS 1.3 handshakes through memory. Its protocol is in
 * lab/bench/harness/src/lib.rs.
 *
 *     handshakes PROVIDER:GROUP...
 *
 * Each argument gives a case for the client and one for the server, timed from making its
 * connection to freeing it. Every handshake is checked to have used the provider named. */
#include <time.h>

#include "../tests/loopback.h"

enum { MOST_GROUPS = 32 };

static long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000L + time.tv_nsec;
}

/* Gives the nanoseconds that one side took. */
static long handshake(struct peers *peers, int timed_side) {
    long spent[SIDES] = {0};
    lay_wire(peers);
    for (int turn = 0; turn < TURNS; turn++) {
        long start = now();
        take_turn(peers, turn);
        spent[turn % SIDES] += now() - start;
    }
    for (int side = 0; side < SIDES; side++) {
        check_provider(peers, side);
        long start = now();
        SSL_free(peers->ssl[side]);
        spent[side] += now() - start;
    }
    return spent[timed_side];
}

int main(int argc, char **argv) {
    static struct peers all[MOST_GROUPS];
    CHECK(argc - 1 <= MOST_GROUPS && OPENSSL_init_ssl(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    setvbuf(stdout, NULL, _IOLBF, 0);
    /* OpenSSL's own groups run without our provider loaded. */
    OSSL_LIB_CTX *own = library_with("default"), *ours = library_with("fleetkem");
    for (int i = 0; i < argc - 1; i++) {
        const char *provider = strtok(argv[i + 1], ":"), *group = strtok(NULL, "");
        CHECK(group);
        all[i] = new_peers(strcmp(provider, "default") == 0 ? own : ours, provider, group);
        for (int side = 0; side < SIDES; side++)
            printf("case\t%s\t%s\tOpenSSL %s\t%s\n", group, provider,
                   OpenSSL_version(OPENSSL_VERSION_STRING), side == CLIENT ? "client" : "server");
    }
    puts("");

    char request[64];
    while (fgets(request, sizeof request, stdin)) {
        int number, count;
        if (sscanf(request, "time %d %d", &number, &count) != 2) {
            puts("-");
            continue;
        }
        CHECK(number >= 0 && number / SIDES < argc - 1);
        /* Other cases have had the caches since the last sample. */
        handshake(&all[number / SIDES], CLIENT);
        long spent = 0;
        while (count-- > 0)
            spent += handshake(&all[number / SIDES], number % SIDES);
        printf("%ld\n", spent);
    }
    return 0;
}
