/* Preloaded, it makes getrandom fail while FAIL_GETRANDOM is set. */

#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t getrandom(void *bytes, size_t len, unsigned flags) {
    if (!getenv("FAIL_GETRANDOM")) return syscall(SYS_getrandom, bytes, len, flags);
    errno = EIO;
    return -1;
}
