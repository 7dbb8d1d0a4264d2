// Keccak-f[1600] in place, bit-interleaved, with deferred rotations (after ePrint 2023/773).
//
// Word `xyh` holds the even (h = 0) or odd (h = 1) bits of lane (x, y), so that rotating a lane
// is rotating two words. No rotation is carried out on its own. Each value has a `turn`, the
// left rotation still owed to it, and the next instruction that combines two values pays their
// difference in its shifted operand. The assembler keeps the books in `.L` symbols.
//
// Each half of a row is written over the five words it was made from, so words also move about:
// `.Lat` is where one is now. After four rounds, all places and turns are as they were.

state    .req r0
row0     .req r1    // Five words after θ, ρ and π: the input of χ.
row1     .req r2
row2     .req r3
row3     .req r4
row4     .req r5
spare    .req r6

// θ's column parities, C[x], by column and half.
parity00 .req r7
parity10 .req r8
parity20 .req r9
parity30 .req r10
parity40 .req r11
parity01 .req r1
parity11 .req r2
parity21 .req r3
parity31 .req r4
parity41 .req r5

// θ's effects, D[x]. In columns 1, 2 and 4 the halves take turns in one register.
effect00 .req r10
effect01 .req r8
effect10 .req r7
effect11 .req r7
effect20 .req r12
effect21 .req r12
effect30 .req r9
effect31 .req r11
effect40 .req lr
effect41 .req lr

// The frame. D[4]'s even half is never needed again once replaced, so it has no slot.
.set .Lslot10, 0
.set .Lslot11, 4
.set .Lslot20, 8
.set .Lslot21, 12
.set .Lslot41, 16
.set .Lnext_constants, 20
.set .Lframe, 24

.macro fk_rho y, rho0, rho1, rho2, rho3, rho4
    .set .Lrho0\y, \rho0
    .set .Lrho1\y, \rho1
    .set .Lrho2\y, \rho2
    .set .Lrho3\y, \rho3
    .set .Lrho4\y, \rho4
.endm
fk_rho 0,  0,  1, 62, 28, 27
fk_rho 1, 36, 44,  6, 55, 20
fk_rho 2,  3, 10, 43, 25, 39
fk_rho 3, 41, 45, 15, 21,  8
fk_rho 4, 18,  2, 61, 56, 14

.macro fk_each_word action, arguments:vararg
    .irp each_x, 0, 1, 2, 3, 4
    .irp each_y, 0, 1, 2, 3, 4
    .irp each_h, 0, 1
        \action \each_x, \each_y, \each_h, \arguments
    .endr
    .endr
    .endr
.endm

// Runs `action` if ρ and π bring word xyh to half `to_h` of row `to_y`. It lands in column y.
.macro fk_if_source x, y, h, action, to_y, to_h
    .if ((2 * \x + 3 * \y) % 5 == \to_y) && ((.Lrho\x\y + \h) % 2 == \to_h)
        \action \x, \y, \h, \to_y, \to_h
    .endif
.endm

// result = left OP (right rotated left by `turn`)
.macro fk_turned op, result, left, right, turn
    .if (\turn) & 31
        \op \result, \left, \right, ror #(-(\turn) & 31)
    .else
        \op \result, \left, \right
    .endif
.endm

// ---- θ ----

// A column's parity starts as its word of row 3, whose turn it keeps. These bring in the rest.
.macro fk_load_column x, h, a, b, c, d
    ldr.w \a, [state, #.Lat\x\()0\h]
    ldr.w \b, [state, #.Lat\x\()1\h]
    ldr.w \c, [state, #.Lat\x\()2\h]
    ldr.w \d, [state, #.Lat\x\()4\h]
.endm

.macro fk_add_column x, h, a, b, c, d
    .set .Lparity\x\h, .Lturn\x\()3\h
    fk_turned eor, parity\x\h, parity\x\h, \a, .Lturn\x\()0\h-.Lparity\x\h
    fk_turned eor, parity\x\h, parity\x\h, \b, .Lturn\x\()1\h-.Lparity\x\h
    fk_turned eor, parity\x\h, parity\x\h, \c, .Lturn\x\()2\h-.Lparity\x\h
    fk_turned eor, parity\x\h, parity\x\h, \d, .Lturn\x\()4\h-.Lparity\x\h
.endm

// Loads in a run take one cycle each and one more for the run, hence two columns at a time.
.macro fk_even_parities x, other_x
    fk_load_column \x, 0, r1, r2, r3, r4
    fk_load_column \other_x, 0, r5, r6, r12, lr
    fk_add_column \x, 0, r1, r2, r3, r4
    fk_add_column \other_x, 0, r5, r6, r12, lr
.endm

.macro fk_odd_parity x
    ldr.w parity\x\()1, [state, #.Lat\x\()31]
    fk_load_column \x, 1, r4, r6, r12, lr
    fk_add_column \x, 1, r4, r6, r12, lr
.endm

// D[x] = C[x - 1] ^ rotl(C[x + 1], 1), from the named halves of those two. Turns would drift
// for ever, so every fourth round settles them here, where there are only ten values.
.macro fk_effect result, x, h, left, right
    fk_turned eor, \result, parity\left, parity\right, .Lparity\right+1-\h-.Lparity\left
    .set .Leffect\x\h, .Lparity\left & 31
    .if .Lround == 3 && .Leffect\x\h
        ror \result, \result, #32 - .Leffect\x\h
        .set .Leffect\x\h, 0
    .endif
.endm

.macro fk_stored_effect result, x, h, left, right
    fk_effect \result, \x, \h, \left, \right
    str.w \result, [sp, #.Lslot\x\h]
.endm

// On entry the even parities' registers hold the even half of row 3. The order is that in which
// registers come free.
.macro fk_theta
    fk_even_parities 0, 1
    fk_even_parities 2, 3
    fk_load_column 4, 0, r1, r2, r3, r4
    fk_add_column 4, 0, r1, r2, r3, r4

    ldr.w parity31, [state, #.Lat331]
    fk_load_column 3, 1, r1, r2, r3, r5
    fk_add_column 3, 1, r1, r2, r3, r5
    fk_stored_effect spare, 2, 0, 10, 31
    fk_stored_effect spare, 4, 1, 31, 00
    .irp column, 0, 1, 2, 4
        fk_odd_parity \column
    .endr

    fk_stored_effect spare, 1, 1, 01, 20
    fk_stored_effect effect10, 1, 0, 00, 21
    fk_stored_effect effect21, 2, 1, 11, 30
    fk_effect effect40, 4, 0, 30, 01
    fk_effect effect00, 0, 0, 40, 11
    fk_effect effect01, 0, 1, 41, 10
    fk_effect effect30, 3, 0, 20, 41
    fk_effect effect31, 3, 1, 21, 40
    .set .Lheld1, 0
    .set .Lheld2, 1
    .set .Lheld4, 0
.endm

// ---- ρ, π, χ and ι, half a row at a time ----

.macro fk_load_source x, y, h, to_y, to_h
    ldr.w row\y, [state, #.Lat\x\y\h]
    .set .Lnew_at\x\to_y\to_h, .Lat\x\y\h
    .if \x == 1 || \x == 2 || \x == 4
        .if .Lheld\x != \h
            ldr.w effect\x\h, [sp, #.Lslot\x\h]
            .set .Lheld\x, \h
        .endif
    .endif
.endm

// Adding θ's effect pays the word's turn; ρ is then the new debt.
.macro fk_add_effect x, y, h, to_y, to_h
    fk_turned eor, row\y, effect\x\h, row\y, .Lturn\x\y\h-.Leffect\x\h
    .set .Lrow\y, .Leffect\x\h + (.Lrho\x\y + \h) / 2
.endm

.macro fk_chi result, y, h, x, next, after_next
    fk_turned bic, \result, row\after_next, row\next, .Lrow\next-.Lrow\after_next
    fk_turned eor, \result, row\x, \result, .Lrow\after_next-.Lrow\x
    .if \x == 0 && \y == 0
        fk_turned eor, \result, \result, spare, -.Lrow0
    .endif
    str.w \result, [state, #.Lnew_at\x\y\h]
    .set .Lnew_turn\x\y\h, .Lrow\x & 31
.endm

.macro fk_half_row y, h, result0=spare, result1=spare, result2=spare, result3=spare, result4=spare
    .if \y == 0
        ldr.w spare, [sp, #.Lnext_constants]
    .endif
    fk_each_word fk_if_source, fk_load_source, \y, \h
    .if \y == 0
        ldr.w spare, [spare, #8 * .Lround + 4 * \h]
    .endif
    fk_each_word fk_if_source, fk_add_effect, \y, \h
    fk_chi \result0, \y, \h, 0, 1, 2
    fk_chi \result1, \y, \h, 1, 2, 3
    fk_chi \result2, \y, \h, 2, 3, 4
    fk_chi \result3, \y, \h, 3, 4, 0
    fk_chi \result4, \y, \h, 4, 0, 1
.endm

.macro fk_adopt x, y, h, unused
    .set .Lat\x\y\h, .Lnew_at\x\y\h
    .set .Lturn\x\y\h, .Lnew_turn\x\y\h
.endm

// This order of half rows reloads an effect only five times. Row 0 has the round constant in
// `spare`, and borrows the register of D[1], which the half row after it reloads anyway.
.macro fk_round round
    .set .Lround, \round
    fk_theta
    fk_half_row 0, 0, effect10
    fk_half_row 1, 0
    fk_half_row 4, 1
    fk_half_row 2, 0
    fk_half_row 3, 1
    fk_half_row 0, 1, effect11
    fk_half_row 1, 1
    fk_half_row 4, 0
    fk_half_row 2, 1
    fk_half_row 3, 0, parity00, parity10, parity20, parity30, parity40
    fk_each_word fk_adopt
.endm

// At rest, words are in order, and each owes the ρ of the lane that π brought to its place.
.macro fk_rest x, y, h, to_y, to_h
    .set .Lat\y\to_y\to_h, 8 * (5 * \to_y + \y) + 4 * \to_h
    .set .Lturn\y\to_y\to_h, (.Lrho\x\y + \h) / 2
.endm

.macro fk_assert_at_rest x, y, h, to_y, to_h
    .if .Lat\y\to_y\to_h != 8 * (5 * \to_y + \y) + 4 * \to_h
        .error "a word is out of place after four rounds"
    .elseif .Lturn\y\to_y\to_h != (.Lrho\x\y + \h) / 2
        .error "a word's turn has changed after four rounds"
    .endif
.endm

.macro fk_each_source action
    .irp row, 0, 1, 2, 3, 4
        fk_each_word fk_if_source, \action, \row, 0
        fk_each_word fk_if_source, \action, \row, 1
    .endr
.endm

// permute(state). `constants` names the 24 interleaved round constants.
.macro fk_permute constants
    push {{r4-r11, lr}}
    sub.w sp, sp, #.Lframe
    fk_each_source fk_rest
    ldr.w parity00, [state, #.Lat030]
    ldr.w parity10, [state, #.Lat130]
    ldr.w parity20, [state, #.Lat230]
    ldr.w parity30, [state, #.Lat330]
    ldr.w parity40, [state, #.Lat430]
    movw r1, #:lower16:\constants
    movt r1, #:upper16:\constants
1:  str.w r1, [sp, #.Lnext_constants]
    fk_round 0
    fk_round 1
    fk_round 2
    fk_round 3
    fk_each_source fk_assert_at_rest
    ldr.w r1, [sp, #.Lnext_constants]
    add.w r1, r1, #4 * 8
    movw r2, #:lower16:(\constants + 24 * 8)
    uxth r3, r1
    subs r2, r3
    bne.w 1b

    // The stored effects depend on the state: overwrite them with the zero in r2.
    .irp slot, .Lslot10, .Lslot11, .Lslot20, .Lslot21, .Lslot41
        str.w r2, [sp, #\slot]
    .endr
    add.w sp, sp, #.Lframe
    pop {{r4-r11, pc}}
.endm

.macro fk_forget_register_names
    .irp name, state, row0, row1, row2, row3, row4, spare
        .unreq \name
    .endr
    .irp x, 0, 1, 2, 3, 4
    .irp h, 0, 1
        .unreq parity\x\h
        .unreq effect\x\h
    .endr
    .endr
.endm
