/* Part of api.c: batches. */

enum { COUNT = 18 };

static buffer item(buffer all, size_t index) {
    return (buffer){all.bytes + index * (all.len / COUNT), all.len / COUNT};
}

/* A random source that gives the next item of the buffer that is its context, and then fails. */
static int next_item(void *context, uint8_t *bytes, size_t len) {
    buffer *left = context;
    if (left->len < len) return 1;
    memcpy(bytes, left->bytes, len);
    left->bytes += len, left->len -= len;
    return 0;
}

#define FROM(drawn) next_item, &(buffer){B(drawn)}

static exchange single_exchanges(void) {
    exchange x = blank_exchanges(COUNT);
    OK(fleetkem_os_random(NULL, B(x.seed)));
    OK(fleetkem_os_random(NULL, B(x.coins)));
    for (size_t i = 0; i < COUNT; i++)
        complete_exchange(&(exchange){item(x.seed, i), item(x.coins, i), item(x.pk, i),
                                      item(x.sk, i), item(x.ct, i), item(x.ss, i)});
    return x;
}

static void batches_give_what_single_calls_give(fixture *f) {
    exchange x = single_exchanges(), out = blank_exchanges(COUNT);
    OK(fleetkem_keygen_many(kem, FROM(x.seed), B(out.pk), B(out.sk)));
    CHECK(gave(out.pk, x.pk) && gave(out.sk, x.sk));
    OK(fleetkem_encapsulate_many(kem, FROM(x.coins), B(x.pk), B(out.ct), B(out.ss)));
    CHECK(gave(out.ct, x.ct) && gave(out.ss, x.ss));
    OK(fleetkem_decapsulate_many(kem, B(x.sk), B(x.ct), B(out.ss)));
    CHECK(gave(out.ss, x.ss));

    OK(fleetkem_encapsulate_prepared_many(f->sender, fleetkem_os_random, NULL, B(x.ct), B(x.ss)));
    OK(fleetkem_decapsulate_prepared_many(f->receiver, B(x.ct), B(out.ss)));
    OK(fleetkem_decapsulate(kem, B(f->x.sk), B(item(x.ct, COUNT - 1)), B(f->out.ss)));
    CHECK(gave(out.ss, x.ss) && equal(f->out.ss, item(x.ss, COUNT - 1)));
    CHECK(!equal(item(x.ss, 0), item(x.ss, 1)));

    OK(fleetkem_keygen_many(kem, never_called, NULL, NULL, 0, NULL, 0));
    OK(fleetkem_decapsulate_prepared_many(f->receiver, NULL, 0, NULL, 0));
    free_exchange(x), free_exchange(out);
}

static void batches_refuse_whole(fixture *f) {
    exchange x = single_exchanges(), out = blank_exchanges(COUNT);
    const fleetkem_random_fn r = never_called;
    REFUSES(out.sk, PRIVATE_KEY, fleetkem_keygen_many(kem, r, NULL, B(out.pk), B(b)));
    REFUSES(out.ct, CIPHERTEXT, fleetkem_encapsulate_many(kem, r, NULL, B(x.pk), B(b), B(out.ss)));
    REFUSES(out.ss, SHARED_SECRET, fleetkem_decapsulate_many(kem, B(x.sk), B(x.ct), B(b)));
    REFUSES(out.ss, SHARED_SECRET, fleetkem_encapsulate_prepared_many(f->sender, r, NULL, B(out.ct), B(b)));
    REFUSES(out.ss, SHARED_SECRET, fleetkem_decapsulate_prepared_many(f->receiver, B(x.ct), B(b)));
    CHECK(fleetkem_keygen_many(kem, r, NULL, out.pk.bytes, out.pk.len + 1, B(out.sk)) ==
          FLEETKEM_ERROR_PUBLIC_KEY_LEN);
    CHECK(fleetkem_decapsulate_many(kem, B(x.sk), B(x.ct), x.ct.bytes, x.ss.len) == FLEETKEM_ERROR_OVERLAP);
    NULL_REFUSED(fleetkem_check_public_key_many(kem, B(x.pk), NULL));

    /* The last item is spoilt. Where a scheme has no check for that, the batch is good. */
    size_t index;
#define LAST_IS_REFUSED(status, check, call)                     \
    index = 0;                                                   \
    CHECK(check == status && index == (status ? COUNT - 1 : 0)); \
    CHECK(!status || call == status)
    buffer ct = item(x.ct, COUNT - 1), sk = item(x.sk, COUNT - 1), pk = item(x.pk, COUNT - 1);
    fleetkem_wipe(B(ct));
    fleetkem_status status = fleetkem_decapsulate(kem, B(sk), B(ct), B(f->out.ss));
    const int is_hybrid = sk.len == 32 && fleetkem_hpke_overhead(kem);
    CHECK(status == (is_hybrid ? FLEETKEM_ERROR_INVALID_CIPHERTEXT : FLEETKEM_OK));
    LAST_IS_REFUSED(status, fleetkem_check_ciphertext_many(kem, B(x.ct), &index),
                    fleetkem_decapsulate_many(kem, B(x.sk), B(x.ct), B(out.ss)));
    memset(sk.bytes, 0xff, sk.len), status = fleetkem_check_private_key(kem, B(sk));
    LAST_IS_REFUSED(status, fleetkem_check_private_key_many(kem, B(x.sk), &index),
                    fleetkem_decapsulate_many(kem, B(x.sk), B(x.ct), B(out.ss)));
    memset(pk.bytes, 0xff, pk.len), status = fleetkem_check_public_key(kem, B(pk));
    LAST_IS_REFUSED(status, fleetkem_check_public_key_many(kem, B(x.pk), &index),
                    fleetkem_encapsulate_many(kem, r, NULL, B(x.pk), B(out.ct), B(out.ss)));
    CHECK(untouched(out.pk) && untouched(out.sk) && untouched(out.ct) && untouched(out.ss));

    buffer too_few = {x.seed.bytes, x.seed.len - 1};
    CHECK(fleetkem_keygen_many(kem, FROM(too_few), B(out.pk), B(out.sk)) == FLEETKEM_ERROR_RANDOM);
    for (size_t i = 0; i < out.sk.len; i++) CHECK(!out.sk.bytes[i] || out.sk.bytes[i] == PATTERN);
    free_exchange(x), free_exchange(out);
}
