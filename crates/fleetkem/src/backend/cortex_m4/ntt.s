// The NTT and its inverse on 256 coefficients, for 7 or 8 layers and any q below 2^13.
//
// Three passes merge 3, 3 and the last 1 or 2 layers. A pass of three keeps 16 coefficients in
// r2 to r9. r0 is the polynomial. r1 walks the twiddles, which are in the order of the forward
// transform; the inverse reads the same table backwards. In the bounds, h is (q - 1)/2, the size
// of a product, and `one` is the constant 1: multiplying by it reduces.
.ifndef .Lfk_ntt
.set .Lfk_ntt, 1

// Cooley-Tukey: (a, b) becomes (a + ζb, a - ζb). Each grows by h.
.macro fk_forward a, b, zeta=factor
    smulwb scratch, \zeta, \b
    smulwt \b, \zeta, \b
    fk_finish_products scratch, scratch, \b
    ssub16 \b, \a, scratch
    sadd16 \a, \a, scratch
.endm

// Gentleman-Sande: (a, b) becomes (a + b, ζ(b - a)). The first doubles; the second is within h.
.macro fk_inverse a, b, zeta=factor
    ssub16 scratch, \b, \a
    sadd16 \a, \a, \b
    smulwt \b, \zeta, scratch
    smulwb scratch, \zeta, scratch
    fk_finish_products \b, scratch, \b
.endm

// Butterflies that share twiddle number `index`, on each two of `registers`.
.macro fk_group butterfly, index, registers:vararg
    ldr factor, [r1, #4 * \index]
    fk_butterflies \butterfly, \registers
.endm

.macro fk_butterflies butterfly, a, b, rest:vararg
    \butterfly \a, \b
    .ifnb \rest
        fk_butterflies \butterfly, \rest
    .endif
.endm

// Loads or stores the eight pairs that lie `stride` bytes apart.
.macro fk_move_eight op, stride
    .irp number, 2, 3, 4, 5, 6, 7, 8, 9
        \op\().w r\number, [r0, #(\number - 2) * \stride]
    .endr
.endm

.macro fk_forward_three stride, unused
    fk_move_eight ldr, \stride
    fk_group fk_forward, 0, r2, r6, r3, r7, r4, r8, r5, r9
    fk_group fk_forward, 1, r2, r4, r3, r5
    fk_group fk_forward, 2, r6, r8, r7, r9
    fk_group fk_forward, 3, r2, r3
    fk_group fk_forward, 4, r4, r5
    fk_group fk_forward, 5, r6, r7
    fk_group fk_forward, 6, r8, r9
    fk_move_eight str, \stride
.endm

// In: size below 2^12. Two of an inverse pass's three layers.
.macro fk_inverse_two stride
    fk_move_eight ldr, \stride
    fk_group fk_inverse, -1, r2, r3
    fk_group fk_inverse, -2, r4, r5
    fk_group fk_inverse, -3, r6, r7
    fk_group fk_inverse, -4, r8, r9
    fk_group fk_inverse, -5, r2, r4, r3, r5
    fk_group fk_inverse, -6, r6, r8, r7, r9
.endm

// The pairs leave the butterflies within 2^15, 4h, 2h, 2h, h, h, h and h, and are reduced where
// the next pass needs it.
.macro fk_inverse_middle stride, q, one
    fk_inverse_two \stride
    fk_group fk_inverse, -7, r2, r6, r3, r7, r4, r8, r5, r9
    fk_constant factor, \one
    fk_multiply r2, factor
    fk_multiply r3, factor
    .if \q > 1 << 12
        fk_multiply r4, factor
        fk_multiply r5, factor
    .endif
    fk_move_eight str, \stride
.endm

// The last layer also scales, so all leave within h.
.macro fk_inverse_last stride, scale, scaled_zeta
    fk_inverse_two \stride
    fk_constant factor, \scaled_zeta
    fk_butterflies fk_inverse, r2, r6, r3, r7, r4, r8, r5, r9
    fk_constant factor, \scale
    .irp pair, r2, r3, r4, r5
        fk_multiply \pair, factor
    .endr
    fk_move_eight str, \stride
.endm

// The layers of distance 128, 64 and 32: sixteen sets of pairs share seven twiddles. No register
// is left for the loop, so its end is on the stack.
.macro fk_long_pass three_layers, arguments:vararg
    add scratch, r0, #64
    str scratch, [sp, #-4]!
1:  \three_layers 64, \arguments
    ldr scratch, [sp]
    adds r0, #4
    cmp r0, scratch
    bne.w 1b
    add sp, #4
    subs r0, #64
.endm

// The layers of distance 16, 8 and 4: eight runs of 32 coefficients, each with seven twiddles. One
// sweep takes the even pairs and stops exactly at the end; the next takes the odd ones.
.macro fk_middle_pass direction, three_layers, arguments:vararg
    add scratch, r0, #512
    str scratch, [sp, #-4]!
1:  \three_layers 8, \arguments
    ldr scratch, [sp]
    add.w r0, r0, #64
    add r1, #\direction * 4 * 7
    cmp.w r0, scratch
    blo.w 1b
    sub.w r0, r0, #512 - 4
    add.w r1, r1, #-\direction * 4 * 7 * 8
    beq.w 1b
    add.w r1, r1, #\direction * 4 * 7 * 8
    add sp, #4
    subs r0, #8
.endm

// The two halves of `pair` are partners: (a, b) becomes (a + ζb, a - ζb), given -ζ.
.macro fk_forward_within pair, minus_zeta
    smulwt scratch, \minus_zeta, \pair
    smlabb scratch, scratch, modulus, rounding
    pkhbt \pair, \pair, scratch
    sasx \pair, \pair, \pair
.endm

// The last layers, on four coefficients. After six layers they are within q + 6h, so where
// the rest would overflow, the half that is not multiplied is reduced by r9.
.macro fk_forward_last a, b, q, layers
    .if \layers == 8
        ldm r1!, {{r6-r8}}
    .else
        ldr r6, [r1], #4
    .endif
    .if \q + \layers * (\q / 2) > 32767
        fk_multiply \a, r9
    .endif
    fk_forward \a, \b, r6
    .if \layers == 8
        fk_forward_within \a, r7
        fk_forward_within \b, r8
    .endif
.endm

// The inverse of `fk_forward_within`, times 2. Both halves leave within h.
.macro fk_inverse_within pair, minus_zeta
    sasx \pair, \pair, \pair
    smulwt scratch, r9, \pair
    smulwb \pair, \minus_zeta, \pair
    fk_finish_products \pair, scratch, \pair
.endm

// The first inverse layers, on four coefficients below 2^14. All leave within h, the sums being
// reduced by r9.
.macro fk_inverse_first a, b, layers
    .if \layers == 8
        ldmdb r1!, {{r6-r8}}
        fk_inverse_within \a, r8
        fk_inverse_within \b, r7
    .else
        ldr r6, [r1, #-4]!
    .endif
    fk_inverse \a, \b, r6
    fk_multiply \a, r9
.endm

// The layers of distance 2 and 1, on each two pairs in turn.
.macro fk_short_pass layers, arguments:vararg
    add scratch, r0, #512
    str scratch, [sp, #-4]!
1:  ldm.w r0, {{r2-r5}}
    \layers r2, r3, \arguments
    \layers r4, r5, \arguments
    ldr scratch, [sp]
    stm r0!, {{r2-r5}}
    cmp r0, scratch
    bne.w 1b
    add.w sp, sp, #4
    sub r0, #512
.endm

// ntt(f, twiddles). In: size at most q. Out: size at most q + layers·h, or 3h where that
// would overflow.
.macro fk_ntt q, layers, one
    fk_begin
    fk_prepare_plantard \q
    fk_long_pass fk_forward_three
    add.w r1, r1, #4 * 7
    fk_middle_pass 1, fk_forward_three
    fk_constant r9, \one
    fk_short_pass fk_forward_last, \q, \layers
    fk_end
.endm

// inverse_ntt(f, the twiddles' end). In: size below 2^14. Out: centred.
.macro fk_inverse_ntt q, layers, one, scale, scaled_zeta
    fk_begin
    fk_prepare_plantard \q
    fk_constant r9, \one
    fk_short_pass fk_inverse_first, \layers
    fk_middle_pass -1, fk_inverse_middle, \q, \one
    fk_long_pass fk_inverse_last, \scale, \scaled_zeta
    fk_end
.endm

.endif
