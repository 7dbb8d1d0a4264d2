//! Hiding a value from the optimiser, so that it cannot turn a mask back into a branch.

/// Returns `value`, of which the optimiser then knows nothing.
#[inline(always)]
pub fn opaque(value: u32) -> u32 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "arm"))]
    {
        let mut register = value as usize;
        // SAFETY: the template is only a comment.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) register, options(pure, nomem, nostack, preserves_flags));
        }
        register as u32
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "arm")))]
    core::hint::black_box(value)
}
