// What the kernels share. A register holds two coefficients, the first in its low half.
//
// Each kernel is a naked Rust function that includes its macros and invokes one with its ring's
// constants, hence the guards. Braces are doubled because the text is a Rust template.
.ifndef .Lfk_common
.set .Lfk_common, 1

.macro fk_begin
    push {{r4-r11, lr}}
    factor   .req r10
    modulus  .req r11
    rounding .req r12
    scratch  .req lr
.endm

.macro fk_end
    .irp name, factor, modulus, rounding, scratch
        .unreq \name
    .endr
    pop {{r4-r11, pc}}
.endm

.macro fk_constant register, value
    movw \register, #(\value) & 0xffff
    .if ((\value) >> 16) & 0xffff
        movt \register, #((\value) >> 16) & 0xffff
    .endif
.endm

.macro fk_prepare_plantard q
    movw modulus, #\q
    mov rounding, #1 << 15
.endm

// The second step of two Plantard products (see plantard.rs), packed into `pair`.
.macro fk_finish_products pair, low, high
    smlabb \low, \low, modulus, rounding
    smlabb \high, \high, modulus, rounding
    pkhtb \pair, \high, \low, asr #16
.endm

// Multiplies both halves by a constant. In: any. Out: centred.
.macro fk_multiply pair, by
    smulwb scratch, \by, \pair
    smulwt \pair, \by, \pair
    fk_finish_products \pair, scratch, \pair
.endm

.endif
