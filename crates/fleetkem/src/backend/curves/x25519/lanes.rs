//! What the arithmetic asks of a register. `registers.rs` has the real ones, and `model.rs` has
//! plain arrays that stand in for them in tests.

/// Proof that registers can be used.
pub trait Proof: Copy {
    /// Runs `kernel` in a function of its own that has the instructions enabled. Use [`kernel!`].
    fn enter<T>(self, kernel: impl FnOnce() -> T) -> T;
}

/// A register of four or eight 64-bit lanes. Arithmetic wraps.
///
/// A mask of type `u8` is always public. A secret mask is a whole register, because the compiler
/// would fold a mask register into a load, and so let a secret choose what is read.
pub trait Lanes: Copy {
    type Cpu: Proof;

    fn cpu(self) -> Self::Cpu;
    fn splat(cpu: Self::Cpu, x: u64) -> Self;
    /// A register of four lanes takes the first four.
    fn of(cpu: Self::Cpu, lanes: [u64; 8]) -> Self;
    /// A register of four lanes is followed by zeros.
    fn lanes(self) -> [u64; 8];

    fn add(self, b: Self) -> Self;
    fn sub(self, b: Self) -> Self;
    fn and(self, b: Self) -> Self;
    fn xor(self, b: Self) -> Self;
    fn shl(self, bits: u64) -> Self;
    fn shr(self, bits: u64) -> Self;
    /// All ones in the lanes whose top bit is set, and zero in the others.
    fn sign(self) -> Self;
    /// `self` plus the low 52 bits of a·b. Only the low 52 bits of each factor count.
    fn lo(self, a: Self, b: Self) -> Self;
    /// `self` plus the high 52 bits of the same product.
    fn hi(self, a: Self, b: Self) -> Self;
    /// The low 64 bits of the product.
    fn mul64(self, b: Self) -> Self;

    /// Exchanges lanes 0 and 1, lanes 2 and 3, and so on.
    fn swap(self) -> Self;
    /// Each lane takes the lane that its index names, modulo their number. Indices may be secret.
    fn permute(self, index: Self) -> Self;
    /// `b` in the lanes of the public `mask`, and `self` in the others.
    fn merge(self, mask: u8, b: Self) -> Self;
    /// `b` where the secret `mask` has ones, and `self` elsewhere.
    fn select(self, mask: Self, b: Self) -> Self;
    /// The same value, of which the optimiser then knows nothing.
    fn opaque(self) -> Self;
}

/// A register of eight lanes.
pub trait Wide: Lanes {
    /// The register of four lanes.
    type Half: Lanes<Cpu = Self::Cpu>;

    /// The upper four lanes are zero.
    fn widen(half: Self::Half) -> Self;
    /// Indices 0 to 7 choose from `self`, and 8 to 15 from `b`.
    fn permute2(self, b: Self, index: Self) -> Self;
    /// `a.permute2(b, self)` in the lanes of the public `mask`, and `self` in the others.
    fn look_up(self, mask: u8, a: Self, b: Self) -> Self;
}

/// A public mask that stays a mask. The optimiser would make slower shuffles of a constant.
#[inline(always)]
pub fn fixed_mask(mask: u8) -> u8 {
    super::registers::opaque_byte(mask)
}

/// Compiles `$body` once, as a kernel. Whatever it calls must be inlined, or be a kernel too.
macro_rules! kernel {
    ($cpu:expr, $body:expr) => {
        super::lanes::Proof::enter(
            $cpu,
            #[inline(always)]
            || $body,
        )
    };
}

/// A loop that is unrolled at every level of optimisation.
macro_rules! unroll {
    ($i:ident in [$($n:literal),*] $body:block) => { $({ let $i: usize = $n; $body })* };
}

/// An array of five limbs, each the expression's value at its index.
macro_rules! limbs {
    ($i:ident => $limb:expr) => { limbs!($i => $limb; 0 1 2 3 4) };
    ($i:ident => $limb:expr; $($n:literal)*) => { [$({ let $i: usize = $n; $limb }),*] };
}

pub(super) use {kernel, limbs, unroll};
