/* Part of api.c: keys as PEM and DER. */

static void key_files(fixture *f) {
    exchange x = f->x, out = blank_exchange();
    buffer room = new_buffer(FLEETKEM_MAX_KEY_FILE_LEN), file = {room.bytes, 0};
    const fleetkem_algorithm *named, *other = fleetkem_algorithm_at(kem == fleetkem_algorithm_at(0));
    size_t needed;
    CHECK(fleetkem_write_public_key(kem, B(x.pk), FLEETKEM_PEM, NULL, 0, &needed) == FLEETKEM_ERROR_CAPACITY);
    CHECK(fleetkem_write_public_key(kem, B(x.pk), FLEETKEM_PEM, room.bytes, needed - 1, &file.len) ==
          FLEETKEM_ERROR_CAPACITY);
    CHECK(fleetkem_write_public_key(kem, B(x.pk), 0, B(room), &file.len) == FLEETKEM_ERROR_FORMAT);
    CHECK(fleetkem_write_public_key(kem, B(x.pk), FLEETKEM_DER, B(room), NULL) == FLEETKEM_ERROR_NULL);
    CHECK(fleetkem_write_public_key(kem, B(x.pk), FLEETKEM_DER, B(x.pk), &needed) == FLEETKEM_ERROR_OVERLAP);
    CHECK(fleetkem_write_private_key(kem, x.sk.bytes, 31, FLEETKEM_DER, B(room), &needed) ==
          FLEETKEM_ERROR_PRIVATE_KEY_LEN);
    CHECK(file.len == needed && untouched(room));

    for (fleetkem_format format = FLEETKEM_PEM; format <= FLEETKEM_DER; format++) {
        OK(fleetkem_write_public_key(kem, B(x.pk), format, B(room), &file.len));
        CHECK(format == FLEETKEM_PEM ? !memcmp(file.bytes, "-----BEGIN PUBLIC KEY-----\n", 27)
                                     : file.bytes[0] == 0x30);
        OK(fleetkem_key_file_algorithm(B(file), &named));
        OK(fleetkem_read_public_key(named, B(file), B(out.pk)));
        CHECK(named == kem && gave(out.pk, x.pk));
        CHECK(fleetkem_read_private_key(kem, B(file), B(out.pk), B(out.sk)) == FLEETKEM_ERROR_OTHER_KEY);
        CHECK(fleetkem_read_public_key(kem, file.bytes, file.len / 2, B(out.pk)) == FLEETKEM_ERROR_KEY_FILE);
        CHECK(untouched(out.pk) && untouched(out.sk));

        OK(fleetkem_write_private_key(kem, B(x.seed), format, B(room), &file.len));
        OK(fleetkem_read_seed(kem, B(file), B(out.seed)));
        CHECK(gave(out.seed, x.seed));
        CHECK(fleetkem_read_seed(other, B(file), out.sk.bytes, 0) == FLEETKEM_ERROR_SEED_LEN);
        CHECK(fleetkem_read_seed(other, B(file), room.bytes + 9000, 64) == FLEETKEM_ERROR_OTHER_KEY);

        OK(fleetkem_write_private_key(kem, B(x.sk), format, B(room), &file.len));
        OK(fleetkem_read_private_key(kem, B(file), B(out.pk), B(out.sk)));
        CHECK(gave(out.pk, x.pk) && gave(out.sk, x.sk));
        if (x.sk.len != x.seed.len) CHECK(fleetkem_read_seed(kem, B(file), B(out.seed)) == FLEETKEM_ERROR_NO_SEED);
    }
    static const uint8_t locked[] = "-----BEGIN ENCRYPTED PRIVATE KEY-----\n-----END ENCRYPTED PRIVATE KEY-----";
    CHECK(fleetkem_read_seed(kem, locked, sizeof locked, B(out.seed)) == FLEETKEM_ERROR_ENCRYPTED_KEY);
    CHECK(fleetkem_read_seed(kem, B(x.seed), B(out.seed)) == FLEETKEM_ERROR_KEY_FILE);
    CHECK(fleetkem_key_file_algorithm(NULL, 0, &named) == FLEETKEM_ERROR_KEY_FILE && !named);
    free_exchange(out), free(room.bytes);
}

static int no_random(void *context, uint8_t *bytes, size_t len) {
    return (void)context, (void)bytes, (void)len, -1;
}

/* Stretching a passphrase is slow, so this is for one algorithm. */
static void passphrases(fixture *f) {
    static const uint8_t right[] = "correct horse", wrong[] = "correct house";
    exchange x = f->x, out = blank_exchange();
    buffer rooms[3], files[3];
    enum { PLAIN, LOCKED, OPENED };
    for (int i = PLAIN; i <= OPENED; i++) files[i] = rooms[i] = new_buffer(FLEETKEM_MAX_KEY_FILE_LEN);
#define LOCK(random, file, passphrase, size) \
    fleetkem_lock_key_file(random, NULL, B(file), passphrase, size, FLEETKEM_PEM, B(rooms[LOCKED]), &files[LOCKED].len)
#define UNLOCK(file, passphrase) \
    fleetkem_unlock_key_file(B(file), passphrase, 13, FLEETKEM_DER, B(rooms[OPENED]), &files[OPENED].len)

    OK(fleetkem_write_public_key(kem, B(x.pk), FLEETKEM_DER, B(rooms[PLAIN]), &files[PLAIN].len));
    CHECK(LOCK(fleetkem_os_random, files[PLAIN], right, 13) == FLEETKEM_ERROR_OTHER_KEY);
    OK(fleetkem_write_private_key(kem, B(x.seed), FLEETKEM_DER, B(rooms[PLAIN]), &files[PLAIN].len));
    CHECK(LOCK(fleetkem_os_random, files[PLAIN], NULL, 0) == FLEETKEM_ERROR_PASSPHRASE);
    CHECK(LOCK(fleetkem_os_random, files[PLAIN], NULL, 13) == FLEETKEM_ERROR_NULL);
    CHECK(LOCK(no_random, files[PLAIN], right, 13) == FLEETKEM_ERROR_RANDOM);
    CHECK(LOCK(fleetkem_os_random, rooms[LOCKED], right, 13) == FLEETKEM_ERROR_OVERLAP);
    CHECK(untouched(rooms[LOCKED]));

    OK(LOCK(fleetkem_os_random, files[PLAIN], right, 13));
    CHECK(fleetkem_read_seed(kem, B(files[LOCKED]), B(out.seed)) == FLEETKEM_ERROR_ENCRYPTED_KEY);
    CHECK(UNLOCK(files[LOCKED], wrong) == FLEETKEM_ERROR_PASSPHRASE && untouched(rooms[OPENED]));
    OK(UNLOCK(files[LOCKED], right));
    CHECK(files[OPENED].len == files[PLAIN].len && gave(files[OPENED], files[PLAIN]));

    /* A file without a passphrase passes through, in the form that it has. */
    OK(fleetkem_write_private_key(kem, B(x.sk), FLEETKEM_DER, B(rooms[PLAIN]), &files[PLAIN].len));
    OK(UNLOCK(files[PLAIN], wrong));
    CHECK(files[OPENED].len == files[PLAIN].len && gave(files[OPENED], files[PLAIN]));
    for (int i = PLAIN; i <= OPENED; i++) free(rooms[i].bytes);
    free_exchange(out);
}
