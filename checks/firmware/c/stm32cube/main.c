/* hal_random.c fills exactly what it is asked to, and each fault of the generator fails a keygen. */

#include <assert.h>
#include <fleetkem.h>

#include "main.h"

int hal_random(void *context, uint8_t *bytes, size_t len);

static fleetkem_status keygen(RNG_HandleTypeDef rng) {
    static uint8_t pk[FLEETKEM_ML_KEM_768_PUBLIC_KEY_LEN], sk[FLEETKEM_ML_KEM_768_PRIVATE_KEY_LEN];
    const fleetkem_algorithm *kem;
    fleetkem_status status = fleetkem_algorithm_find(FLEETKEM_ML_KEM_768_NAME, &kem);
    return status ? status : fleetkem_keygen(kem, hal_random, &rng, pk, sizeof pk, sk, sizeof sk);
}

int main(void) {
    for (size_t len = 0; len < 12; len++) {
        uint8_t bytes[16] = {0};
        assert(hal_random(&(RNG_HandleTypeDef){0}, bytes, len) == 0);
        for (size_t i = 0; i < sizeof bytes; i++) assert(bytes[i] == (i < len ? i / 4 + 1 : 0));
    }
    assert(keygen((RNG_HandleTypeDef){0}) == FLEETKEM_OK);
    /* The seed is sixteen words. */
    for (uint32_t word = 0; word < 16; word++) {
        RNG_HandleTypeDef faults[] = {{.faulty_from = word, .status = HAL_TIMEOUT},
                                      {.faulty_from = word, .flags = RNG_FLAG_SECS},
                                      {.faulty_from = word, .flags = RNG_FLAG_CECS}};
        for (size_t i = 0; i < 3; i++) assert(keygen(faults[i]) == FLEETKEM_ERROR_RANDOM);
    }
}
