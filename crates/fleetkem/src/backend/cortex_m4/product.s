// Products in the NTT domain, and scaling by a constant.
.ifndef .Lfk_product
.set .Lfk_product, 1

// Plantard's reduction of two 32-bit values, into the halves of `high`. `factor` is 1/q.
.macro fk_reduce_two low, high
    mul \low, \low, factor
    mul \high, \high, factor
    smlatb \low, \low, modulus, rounding
    smlatb \high, \high, modulus, rounding
    pkhtb \high, \high, \low, asr #16
.endm

// a = (a0·b0, a1·b1)
.macro fk_pointwise a, b
    smulbb scratch, \a, \b
    smultt \a, \a, \b
    fk_reduce_two scratch, \a
.endm

// a = (a0 + a1·X)(b0 + b1·X) modulo X² ∓ γ, with γ in r8. `dual` adds or subtracts.
.macro fk_slot a, b, dual
    smulwt scratch, r8, \b
    smlabb scratch, scratch, modulus, rounding
    pkhbt scratch, \b, scratch
    \dual scratch, \a, scratch
    smuadx \a, \a, \b
    fk_reduce_two scratch, \a
.endm

// multiply_add(sum, a, b, gammas) on `count` coefficients: each sum grows by at most (q - 1)/2.
// In: a below 2^13 in size, any b. Loads are single, as `a` may be at any even address.
.macro fk_multiply_add q, layers, q_inverse, count
    fk_begin
    fk_prepare_plantard \q
    fk_constant factor, \q_inverse
    .set .Loffset, 0
    .rept \count / 4
        ldr r4, [r1, #.Loffset]
        ldr r5, [r1, #.Loffset + 4]
        ldr r6, [r2, #.Loffset]
        ldr r7, [r2, #.Loffset + 4]
        .if \layers == 8
            ldr.w r3, [r0, #.Loffset]
            ldr r9, [r0, #.Loffset + 4]
            fk_pointwise r4, r6
            fk_pointwise r5, r7
            sadd16 r4, r4, r3
        .else
            ldr r8, [r3, #.Loffset / 2]
            ldr r9, [r0, #.Loffset + 4]
            fk_slot r4, r6, smuad
            fk_slot r5, r7, smusd
            ldr.w r6, [r0, #.Loffset]
            sadd16 r4, r4, r6
        .endif
        sadd16 r5, r5, r9
        str r4, [r0, #.Loffset]
        str r5, [r0, #.Loffset + 4]
        .set .Loffset, .Loffset + 8
    .endr
    fk_end
.endm

// scale(f, constant) on 256 coefficients. In: any. Out: centred.
.macro fk_scale q
    fk_begin
    fk_prepare_plantard \q
    add r10, r0, #512
1:  ldm r0, {{r2-r9}}
    .irp pair, r2, r3, r4, r5, r6, r7, r8, r9
        fk_multiply \pair, r1
    .endr
    stm r0!, {{r2-r9}}
    cmp r0, r10
    bne 1b
    fk_end
.endm

.endif
