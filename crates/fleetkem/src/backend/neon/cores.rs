//! Which kind of core this is. It decides only the speed.

/// Whether the SHA-3 instructions are taken to run on every vector unit, as on Apple's cores. Arm's
/// own run them on one, but for its big cores from the Cortex-X4 on.
#[cfg(any(target_os = "android", target_os = "linux"))]
#[inline]
pub fn sha3_on_every_unit() -> bool {
    use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

    const UNREAD: u32 = u32::MAX;
    /// Arm, and Microsoft, whose Cobalt is a Neoverse N2.
    const ARMS_DESIGNS: [u32; 2] = [0x41, 0x6d];
    /// The Cortex-X4, the two Neoverse V3s and the Cortex-X925.
    const BIG_CORES: core::ops::RangeInclusive<u32> = 0xd82..=0xd85;

    static MAIN_ID: AtomicU32 = AtomicU32::new(UNREAD);
    let mut id = MAIN_ID.load(Relaxed);
    if id == UNREAD {
        id = main_id();
        MAIN_ID.store(id, Relaxed);
    }
    !ARMS_DESIGNS.contains(&(id >> 24)) || BIG_CORES.contains(&(id >> 4 & 0xfff))
}

#[cfg(not(any(target_os = "android", target_os = "linux")))]
#[inline]
pub fn sha3_on_every_unit() -> bool {
    cfg!(target_vendor = "apple")
}

/// `MIDR_EL1`, or zero. Reading it traps to the kernel.
#[cfg(any(target_os = "android", target_os = "linux"))]
#[cold]
fn main_id() -> u32 {
    const AT_HWCAP: u64 = 16;
    const HWCAP_CPUID: u64 = 1 << 11;
    unsafe extern "C" {
        safe fn getauxval(kind: u64) -> u64;
    }
    let mut id = 0u64;
    if getauxval(AT_HWCAP) & HWCAP_CPUID != 0 {
        // SAFETY: that capability says that the kernel answers the instruction.
        unsafe {
            core::arch::asm!("mrs {}, midr_el1", out(reg) id, options(nomem, nostack, preserves_flags))
        };
    }
    id as u32
}
