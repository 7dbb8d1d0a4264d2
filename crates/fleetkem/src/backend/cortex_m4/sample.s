// Binomial and rejection sampling. Values may be at any even address, so loads are single.
.ifndef .Lfk_sample
.set .Lfk_sample, 1

// Sets `register` to `value` in every field of `width` bits, over `total` bits.
.macro fk_repeated register, value, width, total
    fk_constant \register, (\value)*(((1<<\total)-1)/((1<<(\width))-1))
.endm

// Replaces each η-bit field of r3 by its count of ones. r10 marks the fields' lowest bits.
.macro fk_count_ones eta
    .if \eta == 3
        and r4, r10, r3, lsr #1
        and r5, r10, r3, lsr #2
        and r3, r10, r3
        add r3, r4
        add r3, r5
    .elseif \eta & (\eta - 1)
        .error "no counting for this η"
    .else
        .if \eta >= 2
            and r4, r3, #0xaaaaaaaa
            sub r3, r3, r4, lsr #1
        .endif
        .if \eta >= 4
            and r4, r3, #0xcccccccc
            and r3, r3, #0x33333333
            add r3, r3, r4, lsr #2
        .endif
        .if \eta == 8
            add r3, r3, r3, lsr #4
            and r3, r3, #0x0f0f0f0f
        .endif
    .endif
.endm

// add_noise(values, bytes, count), for a count that is a multiple of 16 and not 0.
//
// All the samples of a word are subtracted at once. Adding each field's top bit repays any borrow,
// and flipping that bit then gives the signed difference.
.macro fk_add_noise eta, negated
    fk_begin
    .set .Lword, 32
    .if \eta == 3
        .set .Lword, 24
        fk_repeated r10, 1, \eta, .Lword
    .endif
    fk_repeated r11, (1<<\eta)-1, 2*\eta, .Lword
    fk_repeated r12, 1<<(2*\eta-1), 2*\eta, .Lword
    add r2, r0, r2, lsl #1
1:  .rept 32 * \eta / .Lword
        .if \eta == 3
            ldrh r3, [r1], #3
            ldrb r4, [r1, #-1]
            orr r3, r3, r4, lsl #16
        .else
            ldr r3, [r1], #4
        .endif
        fk_count_ones \eta
        and r4, r11, r3, lsr #\eta
        and r3, r11, r3
        .if \negated
            sub r3, r4, r3
        .else
            sub r3, r3, r4
        .endif
        add.w r3, r3, r12
        eor r3, r12
        fk_add_samples \eta
    .endr
    cmp.w r0, r2
    bne.w 1b
    fk_end
.endm

// Adds the signed fields of r3 to the next values.
.macro fk_add_samples eta
    .set .Lsample, 0
    .if \eta == 8
        ldr.w r6, [r0]
        fk_add_two r6, \eta
    .else
        .rept .Lword / (8 * \eta)
            ldr r6, [r0]
            ldr r7, [r0, #4]
            fk_add_two r6, \eta
            fk_add_two r7, \eta
        .endr
    .endif
.endm

.macro fk_add_two pair, eta
    sbfx r4, r3, #.Lsample, #2 * \eta
    sbfx r5, r3, #.Lsample + 2 * \eta, #2 * \eta
    pkhbt r4, r4, r5, lsl #16
    sadd16 \pair, \pair, r4
    str \pair, [r0], #4
    .set .Lsample, .Lsample + 4 * \eta
.endm

// accept(out, bytes, last_bytes, last_out): takes groups of eight candidates, the first always
// and more while neither pointer is past its last place. Returns both pointers.
.macro fk_accept q, bits, kept
    push {{r4, r5, lr}}
    mov r12, r3
    movw r5, #\q
1:  fk_open_reader \bits
    .rept 8
        fk_read r4, \bits, \kept
        cmp r4, r5
        it lo
        strhlo r4, [r0], #2
    .endr
    cmp r1, r2
    it ls
    cmpls r0, r12
    bls 1b
    pop {{r4, r5, pc}}
.endm

.endif
