//! Requests to Valgrind's Memcheck, built only with `--cfg fleetkem_valgrind`.
//!
//! Memcheck reports a branch or an address that depends on undefined memory. With secrets marked
//! undefined, those are timing leaks. Outside Valgrind a request does nothing.

/// The first of Memcheck's own request numbers.
pub const MEMCHECK: usize = (b'M' as usize) << 24 | (b'C' as usize) << 16;

/// Makes a request, and returns its answer, or 0 outside Valgrind.
///
/// # Safety
///
/// Memory that the request writes to must be valid for that.
#[inline(always)]
pub unsafe fn request(number: usize, [a, b, c]: [usize; 3]) -> usize {
    let (block, mut answer) = ([number, a, b, c, 0, 0], 0);
    // SAFETY: Valgrind recognises these sequences. Their rotations add up to 128 bits, so on a real
    // CPU they change only the flags.
    unsafe {
        #[cfg(target_arch = "aarch64")]
        core::arch::asm!(
            "ror x12, x12, 3", "ror x12, x12, 13", "ror x12, x12, 51", "ror x12, x12, 61",
            "orr x10, x10, x10", in("x4") &block, inout("x3") answer, options(nostack),
        );
        #[cfg(target_arch = "x86_64")]
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &block, inout("rdx") answer, options(nostack),
        );
    }
    answer
}

/// Marks `len` bytes as defined.
#[inline(always)]
pub fn mark_public<T>(start: *const T, len: usize) {
    // SAFETY: the request changes only Valgrind's own records.
    unsafe { request(MEMCHECK + 2, [start.expose_provenance(), len, 0]) };
}
