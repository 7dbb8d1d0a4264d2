// SM3's compression function (GB/T 32905), with a window of sixteen message words on the stack.
//
// r4 to r11 are the working variables, r12 is the round constant, and the rest are scratch. The
// rotations of B and F are deferred: C and D are held rotated right by 9, and G and H by 19.

.macro fk_sm3_word op, register, index
    \op\().w \register, [sp, #4 * ((\index) & 15)]
.endm

// Leaves W[j + 4] in r0, over W[j - 12] in the window, and W[j] in r1.
.macro fk_sm3_expand j
    fk_sm3_word ldr, r0, \j-12
    fk_sm3_word ldr, r1, \j-5
    fk_sm3_word ldr, r2, \j+1
    fk_sm3_word ldr, r3, \j-9
    fk_sm3_word ldr, lr, \j-2
    eor.w r0, r0, r1
    eor r0, r0, r2, ror #32 - 15
    eor r3, lr, r3, ror #32 - 7
    eor r2, r0, r0, ror #32 - 8
    eor r0, r0, r2, ror #32 - 15
    eor.w r0, r0, r3
    fk_sm3_word ldr, r1, \j
    fk_sm3_word str, r0, \j+4
.endm

// Round j of a run of sixteen. The new A replaces D, and the new E replaces H.
.macro fk_sm3_round j, early, a, b, c, d, e, f, g, h
    .if \early && \j < 12
        fk_sm3_word ldr, r0, \j+4
        fk_sm3_word ldr, r1, \j
    .else
        fk_sm3_expand \j
    .endif
    eor.w r0, r0, r1
    add \d, r0, \d, ror #32 - 9
    add \h, r1, \h, ror #32 - 19

    // SS1 and SS2, each before its rotation by 7.
    .if \j
        add r0, \e, r12, ror #32 - (\j)
    .else
        add.w r0, \e, r12
    .endif
    add r0, r0, \a, ror #32 - 12
    add \h, \h, r0, ror #32 - 7
    eor r0, r0, \a, ror #32 - 5
    add \d, \d, r0, ror #32 - 7

    // FF in r0 and GG in r1.
    eor r0, \b, \c, ror #32 - 9
    eor r1, \f, \g, ror #32 - 19
    .if \early
        eor.w r0, r0, \a
        eor.w r1, r1, \e
    .else
        eor r2, \a, \b
        ands r0, r2
        eors r0, \b
        and.w r1, r1, \e
        eor r1, r1, \g, ror #32 - 19
    .endif
    add \d, r0
    add \h, r1
    eor r1, \h, \h, ror #32 - 9
    eor \h, r1, \h, ror #32 - 17
.endm

.macro fk_sm3_sixteen_rounds early
    .irp first, 0, 4, 8, 12
        fk_sm3_round \first,   \early, r4, r5, r6, r7, r8, r9, r10, r11
        fk_sm3_round \first+1, \early, r7, r4, r5, r6, r11, r8, r9, r10
        fk_sm3_round \first+2, \early, r6, r7, r4, r5, r10, r11, r8, r9
        fk_sm3_round \first+3, \early, r5, r6, r7, r4, r9, r10, r11, r8
    .endr
.endm

// Runs `action` on each variable, with its place in the chain and its deferred rotation.
.macro fk_sm3_each_variable action
    \action r4, 0, 0
    \action r5, 4, 0
    \action r6, 8, 9
    \action r7, 12, 9
    \action r8, 16, 0
    \action r9, 20, 0
    \action r10, 24, 19
    \action r11, 28, 19
.endm

.macro fk_sm3_load variable, place, turn
    ldr.w \variable, [r0, #\place]
.endm

.macro fk_sm3_prepare variable, place, turn
    rev.w \variable, \variable
    .if \turn
        ror \variable, \variable, #\turn
    .endif
.endm

.macro fk_sm3_feed_forward variable, place, turn
    .if \turn
        ror \variable, \variable, #32 - \turn
    .endif
    rev.w \variable, \variable
    ldr.w r1, [r0, #\place]
    eor.w r1, r1, \variable
    str.w r1, [r0, #\place]
.endm

// sm3_compress(chain, block), both big-endian and at any alignment. Above the window are the
// number of runs left and the chain's address.
.macro fk_sm3_compress
    movs r2, #3
    mov r3, r0
    push {{r2-r11, lr}}
    .irp half, 32, 0
        .irp number, 4, 5, 6, 7, 8, 9, 10, 11
            ldr r\number, [r1, #\half + 4 * (\number - 4)]
        .endr
        .irp word, r4, r5, r6, r7, r8, r9, r10, r11
            rev \word, \word
        .endr
        push {{r4-r11}}
    .endr
    fk_sm3_each_variable fk_sm3_load
    fk_sm3_each_variable fk_sm3_prepare

    fk_constant r12, 0x79cc4519
    fk_sm3_sixteen_rounds 1
    fk_constant r12, 0x7a879d8a
1:  ror r12, r12, #16
    fk_sm3_sixteen_rounds 0
    ldr r2, [sp, #64]
    subs r2, #1
    str.w r2, [sp, #64]
    bne.w 1b

    ldr.w r0, [sp, #68]
    fk_sm3_each_variable fk_sm3_feed_forward
    // The window determines the block: overwrite it with the zero in r2.
    .irp index, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        fk_sm3_word str, r2, \index
    .endr
    add.w sp, sp, #72
    pop {{r4-r11, pc}}
.endm
