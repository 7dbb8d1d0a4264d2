/* A fleetkem_random_fn for an STM32Cube project. Its context is the generator's handle, &hrng. */

#include <fleetkem.h>
#include <string.h>

#include "main.h"

int hal_random(void *context, uint8_t *bytes, size_t len) {
    RNG_HandleTypeDef *rng = context;
    uint32_t word;
    int failed = 0;
    for (size_t done = 0; done < len && !failed; done += sizeof word) {
        /* A word that comes with a seed or clock error must not be used. */
        failed = HAL_RNG_GenerateRandomNumber(rng, &word) != HAL_OK ||
                 __HAL_RNG_GET_FLAG(rng, RNG_FLAG_SECS) || __HAL_RNG_GET_FLAG(rng, RNG_FLAG_CECS);
        if (!failed) memcpy(bytes + done, &word, len - done < sizeof word ? len - done : sizeof word);
    }
    fleetkem_wipe(&word, sizeof word);
    return failed;
}
