/* What the example needs from a board. qemu.c has it for QEMU, through semihosting. */

#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

/* A fleetkem_random_fn. On a chip, read its hardware generator, and fail if that reports a fault. */
int board_random(void *context, uint8_t *bytes, size_t len);

void board_print(const char *text);

#endif
