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
