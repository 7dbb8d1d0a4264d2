/* Start-up code, and a board made of Arm semihosting calls. */

#include <string.h>

#include "board.h"

enum { SYS_OPEN = 0x01, SYS_CLOSE = 0x02, SYS_WRITE0 = 0x04, SYS_READ = 0x06, SYS_EXIT = 0x18 };
enum { READ_BINARY = 1, APPLICATION_EXIT = 0x20026, RUN_TIME_ERROR = 0x20023 };

static int semihost(int operation, const void *argument) {
    register int r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

void board_print(const char *text) { semihost(SYS_WRITE0, text); }

/* QEMU does not model the chip's generator, so this reads the host's. */
int board_random(void *context, uint8_t *bytes, size_t len) {
    static const char path[] = "/dev/urandom";
    (void)context;
    int file = semihost(SYS_OPEN, (uintptr_t[]){(uintptr_t)path, READ_BINARY, sizeof path - 1});
    if (file == -1) return -1;
    int unread = semihost(SYS_READ, (uintptr_t[]){file, (uintptr_t)bytes, len});
    semihost(SYS_CLOSE, &file);
    return unread;
}

static void stop(int failed) {
    for (;;) semihost(SYS_EXIT, (void *)(failed ? RUN_TIME_ERROR : APPLICATION_EXIT));
}

static void fault(void) {
    board_print("fault\n");
    stop(1);
}

extern char stack_top[], data_start[], data_end[], data_in_flash[], bss_start[], bss_end[];
int main(void);

void reset(void) {
#ifdef __ARM_FP
    /* The hard-float library uses the FPU's registers, so turn it on in CPACR. */
    *(volatile uint32_t *)0xe000ed88 |= 0xf << 20;
    __asm__ volatile("dsb; isb" ::: "memory");
#endif
    memcpy(data_start, data_in_flash, data_end - data_start);
    memset(bss_start, 0, bss_end - bss_start);
    stop(main());
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};
