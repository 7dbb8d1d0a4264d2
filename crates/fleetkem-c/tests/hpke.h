/* Part of api.c: HPKE. */

static void hpke_messages(fixture *f) {
    exchange x = f->x;
    const size_t overhead = fleetkem_hpke_overhead(kem);
    buffer text = {(uint8_t *)"some text", 9}, opened = new_buffer(text.len);
    buffer message = new_buffer(overhead + text.len), again = new_buffer(message.len);
    const fleetkem_hpke_parameters good = {FLEETKEM_HPKE_HKDF_SHA256, FLEETKEM_HPKE_CHACHA20_POLY1305,
                                           text.bytes, 4, text.bytes + 5, 4};
#define SEAL(parameters, ...) fleetkem_hpke_seal(kem, replay, &x.coins, B(x.pk), parameters, __VA_ARGS__)
#define OPEN(parameters, ...) fleetkem_hpke_open(kem, B(x.sk), parameters, __VA_ARGS__)
    CHECK(!fleetkem_hpke_overhead(NULL));
    if (!overhead) {
        CHECK(SEAL(&good, B(text), B(message)) == FLEETKEM_ERROR_HPKE_SUITE);
        goto done;
    }
    OK(SEAL(&good, B(text), B(message)));
    OK(fleetkem_hpke_seal_prepared(f->sender, replay, &x.coins, &good, B(text), B(again)));
    CHECK(gave(again, message) && overhead == x.ct.len + 16 && !memcmp(message.bytes, B(x.ct)));
    OK(OPEN(&good, B(message), B(opened)));
    CHECK(gave(opened, text));
    OK(fleetkem_hpke_open_prepared(f->receiver, &good, B(message), B(opened)));
    CHECK(gave(opened, text));

    fleetkem_hpke_parameters wrong[] = {good, good, good, good};
    wrong[0].kdf = FLEETKEM_HPKE_HKDF_SHA384, wrong[1].aead = FLEETKEM_HPKE_AES_128_GCM;
    wrong[2].info_len = 0, wrong[3].aad_len = 3;
    for (size_t i = 0; i < 4; i++)
        CHECK(OPEN(&wrong[i], B(message), B(opened)) == FLEETKEM_ERROR_DECRYPTION);
    message.bytes[x.ct.len - 1] ^= 1;
    CHECK(OPEN(&good, B(message), B(opened)) == FLEETKEM_ERROR_DECRYPTION);
    CHECK(OPEN(&good, message.bytes, overhead - 1, NULL, 0) == FLEETKEM_ERROR_DECRYPTION);

    wrong[0].kdf = 0, wrong[1].aead = 4, wrong[2].info = NULL, wrong[2].info_len = 1;
    CHECK(SEAL(&wrong[0], B(text), B(again)) == FLEETKEM_ERROR_HPKE_SUITE);
    CHECK(SEAL(&wrong[1], B(text), B(again)) == FLEETKEM_ERROR_HPKE_SUITE);
    NULL_REFUSED(SEAL(&wrong[2], B(text), B(again)));
    NULL_REFUSED(SEAL(NULL, B(text), B(again)));
    NULL_REFUSED(fleetkem_hpke_open_prepared(NULL, &good, B(message), B(opened)));
    NULL_REFUSED(SEAL(&good, B(text), NULL, again.len));
    CHECK(SEAL(&good, text.bytes, SIZE_MAX, B(again)) == FLEETKEM_ERROR_MESSAGE_LEN);
    CHECK(SEAL(&good, B(text), again.bytes, again.len - 1) == FLEETKEM_ERROR_MESSAGE_LEN);
    CHECK(OPEN(&good, B(message), opened.bytes, opened.len - 1) == FLEETKEM_ERROR_MESSAGE_LEN);
    CHECK(SEAL(&good, again.bytes, text.len, B(again)) == FLEETKEM_ERROR_OVERLAP);
    CHECK(OPEN(&good, B(message), x.sk.bytes, text.len) == FLEETKEM_ERROR_OVERLAP);
    CHECK(untouched(opened) && untouched(again));

    const fleetkem_hpke_parameters plain = {.kdf = good.kdf, .aead = FLEETKEM_HPKE_AES_256_GCM};
    OK(SEAL(&plain, NULL, 0, message.bytes, overhead));
    OK(OPEN(&plain, message.bytes, overhead, NULL, 0));

    OK(SEAL(&plain, B(text), B(message)));
    OK(fleetkem_hpke_open_prepared_over(f->receiver, &plain, B(message), B(opened)));
    CHECK(gave(opened, text));
    message.bytes[message.len - 1] ^= 1;
    CHECK(OPEN(&plain, B(message), B(opened)) == FLEETKEM_ERROR_DECRYPTION && untouched(opened));
    CHECK(fleetkem_hpke_open_prepared_over(f->receiver, &plain, B(message), B(opened)) == FLEETKEM_ERROR_DECRYPTION);
    CHECK(untouched(opened) || !memcmp(opened.bytes, (uint8_t[9]){0}, 9));
done:
    free(opened.bytes), free(message.bytes), free(again.bytes);
}

static void hpke_contexts(fixture *f) {
    exchange x = f->x;
    if (!fleetkem_hpke_overhead(kem)) return;
    buffer text = {(uint8_t *)"some text", 9}, opened = new_buffer(text.len);
    buffer enc = f->out.ct, message = new_buffer(text.len + 16), sent = new_buffer(40), received = new_buffer(40);
    fleetkem_hpke_parameters how = {FLEETKEM_HPKE_TURBOSHAKE256, FLEETKEM_HPKE_AES_256_GCM, text.bytes, 4, NULL, 0};
    fleetkem_hpke_psk psk = {B(x.ss), text.bytes, 2};
    fleetkem_hpke_context *sender, *receiver, *stranger;
#define SENDER(psk) fleetkem_hpke_sender(kem, replay, &x.coins, B(x.pk), &how, psk, B(enc), &sender)
    OK(SENDER(&psk));
    CHECK(equal(enc, x.ct));
    OK(fleetkem_hpke_receiver(kem, B(x.sk), &how, &psk, B(enc), &receiver));
    OK(fleetkem_hpke_receiver(kem, B(x.sk), &how, NULL, B(enc), &stranger));
    for (int i = 0; i < 2; i++) {
        OK(fleetkem_hpke_context_seal(sender, text.bytes, 3, B(text), B(message)));
        CHECK(fleetkem_hpke_context_open(stranger, text.bytes, 3, B(message), B(opened)) == FLEETKEM_ERROR_DECRYPTION);
        CHECK(untouched(opened));
        OK(fleetkem_hpke_context_open(receiver, text.bytes, 3, B(message), B(opened)));
        CHECK(gave(opened, text));
    }
    OK(fleetkem_hpke_context_export(sender, B(text), B(sent)));
    OK(fleetkem_hpke_context_export(receiver, B(text), B(received)));
    CHECK(!untouched(sent) && equal(sent, received));
    CHECK(fleetkem_hpke_context_seal(receiver, NULL, 0, B(text), B(message)) == FLEETKEM_ERROR_HPKE_SIDE);
    CHECK(fleetkem_hpke_context_open(sender, NULL, 0, B(message), B(opened)) == FLEETKEM_ERROR_HPKE_SIDE);
    NULL_REFUSED(fleetkem_hpke_context_export(NULL, B(text), B(sent)));
    int status;
    if (!fork()) _exit(fleetkem_hpke_context_seal(sender, NULL, 0, B(text), B(message)) != FLEETKEM_ERROR_HPKE_SIDE);
    CHECK(wait(&status) > 0 && status == 0);
    fleetkem_hpke_context_free(sender), fleetkem_hpke_context_free(receiver), fleetkem_hpke_context_free(stranger);

    psk.key_len = 31;
    CHECK(SENDER(&psk) == FLEETKEM_ERROR_HPKE_INPUT && !sender);
    how.aead = FLEETKEM_HPKE_EXPORT_ONLY;
    OK(SENDER(NULL));
    CHECK(fleetkem_hpke_context_seal(sender, NULL, 0, B(text), B(message)) == FLEETKEM_ERROR_HPKE_SUITE);
    fleetkem_hpke_context_free(sender), fleetkem_hpke_context_free(NULL);
    how.aad = text.bytes, how.aad_len = 1;
    CHECK(SENDER(NULL) == FLEETKEM_ERROR_HPKE_INPUT);

    /* X-Wing's key for 32 zeros is from Go's crypto/hpke. */
    const uint8_t ikm[32] = {0};
    CHECK(fleetkem_hpke_derive_seed(kem, ikm, 31, B(f->out.seed)) == FLEETKEM_ERROR_HPKE_INPUT);
    OK(fleetkem_hpke_derive_seed(kem, ikm, sizeof ikm, B(f->out.seed)));
    CHECK(strcmp(fleetkem_algorithm_name(kem), "X-Wing") || !memcmp(f->out.seed.bytes, "\xe3\x36\xa1\x83\x21\x36\xcf\xf3", 8));
    free(opened.bytes), free(message.bytes), free(sent.bytes), free(received.bytes);
}
