/* A stand-in for the part of ST's HAL that hal_random.c uses. */

#include <stdint.h>

typedef enum { HAL_OK, HAL_ERROR, HAL_BUSY, HAL_TIMEOUT } HAL_StatusTypeDef;
enum { RNG_FLAG_CECS = 2, RNG_FLAG_SECS = 4 };

/* It counts its words, and from word `faulty_from` on gives `status` and `flags`. */
typedef struct {
    uint32_t words, faulty_from, flags;
    HAL_StatusTypeDef status;
} RNG_HandleTypeDef;

#define __HAL_RNG_GET_FLAG(rng, flag) ((rng)->words > (rng)->faulty_from && ((rng)->flags & (flag)))

static inline HAL_StatusTypeDef HAL_RNG_GenerateRandomNumber(RNG_HandleTypeDef *rng, uint32_t *word) {
    *word = 0x01010101 * ++rng->words;
    return rng->words > rng->faulty_from ? rng->status : HAL_OK;
}
