//! Data-independent timing. Arm promises that an instruction's time does not depend on its operands
//! only while this bit of the thread's state is set, and Apple's M3 and later also stop their
//! prefetcher from reading data then.

use core::arch::asm;

cpufeatures::new!(has_dit, "dit");

/// The bit's place in its register. The register goes by its number, which every assembler knows.
const DIT: u64 = 1 << 24;

/// Keeps the bit set while it lives, where the CPU has it, and then leaves it as it was found.
pub struct DataIndependentTiming {
    was_clear: bool,
}

impl DataIndependentTiming {
    #[inline]
    pub fn begin() -> Self {
        let mut state = DIT;
        if has_dit::get() {
            // SAFETY: the CPU has the register.
            unsafe {
                asm!("mrs {}, s3_3_c4_c2_5", out(reg) state, options(nostack, preserves_flags));
            }
        }
        let was_clear = state & DIT == 0;
        if was_clear {
            // The barriers keep what follows from running ahead, before the bit is set.
            // SAFETY: the CPU has the register, and the bit changes no result.
            unsafe {
                asm!("msr s3_3_c4_c2_5, {}", "dsb nsh", "isb", in(reg) DIT, options(nostack, preserves_flags));
            }
        }
        Self { was_clear }
    }
}

impl Drop for DataIndependentTiming {
    #[inline]
    fn drop(&mut self) {
        if self.was_clear {
            // SAFETY: `begin` has written the same register.
            unsafe { asm!("msr s3_3_c4_c2_5, xzr", options(nostack, preserves_flags)) };
        }
    }
}
