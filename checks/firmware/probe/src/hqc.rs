//! HQC's products and decoder alone, for each ring.

use fleetkem::internals::code_kernels::{CodeKernels, MARGIN_WORDS, Positions};
use fleetkem::internals::hqc::{
    Dense, Set, Set1, Set3, Set5, SparseMultiplier, Workspace, element_words, workspace_words,
};

use crate::{BACKEND, export};

macro_rules! sets {
    ($($n:literal $S:ty;)*) => {$(const _: () = {
        const _: () = assert!(<$S>::PARAMETERS.n == $n);
        type Element = [u64; element_words($n)];

        export! { concat!("cyclic:", $n) =>
            "rotate_add": |sum: &mut [u64; MARGIN_WORDS + element_words($n)], dense: &Element, gap: u16| {
                BACKEND.rotate_add(sum, dense, $n, gap)
            }
            "multiply_add": |dense: &Element, sparse: &[Positions; 2], weight: usize, out: &mut Element| {
                let mut workspace = [!0; workspace_words($n)];
                let mut ring = SparseMultiplier::new(BACKEND, $n, Workspace::within(&mut workspace, $n));
                let factor = ring.hold_factor(&sparse[0][..weight]);
                out.copy_from_slice(ring.multiply_add(Dense::Words(dense), factor, &sparse[1][..weight]));
            }
            "add_codeword": |message: &[u8; <$S>::PARAMETERS.message_len()], sum: &mut Element| {
                <$S>::PARAMETERS.code.add_codeword(BACKEND, message, sum)
            }
            "decode": |received: &[u8; <$S>::PARAMETERS.code.bytes()], message: &mut [u8; <$S>::PARAMETERS.message_len()]| {
                <$S>::PARAMETERS.code.decode(BACKEND, received, message)
            }
        }
    };)*};
}
sets! {
    17669 Set1;
    35851 Set3;
    57637 Set5;
}
