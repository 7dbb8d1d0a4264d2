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

/// Makes the calling function align its frame. LLVM does not do that for spills alone, and spills
/// that straddle cache lines can add half to a kernel's time.
#[inline(always)]
pub fn align_frame() {
    #[repr(align(64))]
    struct Aligned(#[allow(dead_code)] u8);
    if cfg!(target_arch = "x86_64") {
        // A variable, as a reference to the bare value would point to a constant.
        let on_the_stack = Aligned(0);
        zeroize::optimization_barrier(&on_the_stack);
    }
}
