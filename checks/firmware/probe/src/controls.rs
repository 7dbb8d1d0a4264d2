//! Deliberate faults, each of which one of the checks must catch, and code of a known cost.

use core::hint::black_box;

use crate::export;

export! { "control" =>
    "secret_index": |secret: &[u8; 32]| -> u8 { black_box(&[0; 256])[usize::from(secret[0])] }
    "early_exit": |secret: &[u8; 32]| -> bool { secret.iter().all(|&byte| black_box(byte) < 128) }
    "division": |secret: &[u8; 32]| -> u32 { u32::from(secret[0]) / (black_box(7680) | 1) }
}

macro_rules! assembly {
    ($($name:literal: $($line:literal)*;)*) => {$(core::arch::global_asm!(
        concat!(".section .text.", $name, ", \"ax\""),
        ".balign 4",
        concat!(".globl \"control/", $name, "\""),
        ".thumb_func",
        concat!("\"control/", $name, "\":"),
        $($line),*
    );)*};
}

assembly! {
    "secret_it": "ldrb r0, [r0]" "cmp r0, #128" "it lo" "movlo r0, #0" "bx lr";
    "clobber_r7": "movs r7, #0" "bx lr";
    // vmov s16, r0, as a number so that the soft-float target assembles it too.
    "clobber_s16": ".inst.w 0xee080a10" "bx lr";
    // The cycles of each line, by the model's rules, are in `tests/test_model.py`.
    "known_cost":
        "push {{r4, r5, lr}}"
        "ldr r1, [r0]"
        "ldr r2, [r0, #4]"
        "str r2, [r0, #8]"
        "adds r0, #4"
        "ldr r3, [r0]"
        "ldrb r3, [r0, r3]"
        "ldrd r4, r5, [r0]"
        "movs r1, #3"
        "1: subs r1, #1"
        "it eq"
        "moveq r2, #0"
        "bne 1b"
        "pop {{r4, r5, pc}}";
    "misaligned":
        "ldr r1, [r0]"
        "ldr.w r2, [r0, #4]"
        "ldr r3, [r0, #8]"
        "ldr.w r1, [r0]"
        "b 1f"
        "nop"
        "nop"
        "1: add.w r1, r1, #1"
        "bx lr";
}
