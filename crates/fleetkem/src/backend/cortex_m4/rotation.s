// sum = x^gap · sum + dense modulo x^n - 1, in place, for a secret gap of 0 to 1024 bits.
//
// The top 1024 bits are copied below the sum, which makes the rotation a shift by 32q + s bits,
// with q below 32 and s up to 32. Two walks over the words then delay them by each bit of q.
//
// A stage is one instruction. With m = 2^s - 1, `umaal x, carry, x, m` shifts a stream of words by
// s bits. With m = 0 or all ones it is a conditional delay, of d words if d carries take turns.
// The shortest delay of each walk is a `sel` instead, which needs no register for its mask.
//
// One result waits to be stored after the next run of loads, where a store is reported to save
// a cycle, as one just before them costs a cycle.
.ifndef .Lfk_rotation
.set .Lfk_rotation, 1

// The frame.
.set .Lsum, 0
.set .Ldense, 4
.set .Lend, 8
.set .Lgap, 12
.set .Lcolumn, 16
.set .Lcolumn_limit, 20

// Bytes of the sum that a turn of each walk's loop covers.
.set .Lcoarse_turn, 24 * 16
.set .Lfine_turn, 28 * 4

// A wide load or store. One with a negative offset has no other form, and takes no suffix.
.macro fk_access op, register, base, offset
    .if (\offset) < 0
        \op \register, [\base, #\offset]
    .else
        \op\().w \register, [\base, #\offset]
    .endif
.endm

// Copies the 1024 bits below bit n, in r2, to below the sum, in r0.
.macro fk_wrap
    sub.w r2, r2, #1
    lsr.w r1, r2, #5
    add.w r1, r0, r1, lsl #2
    and r2, r2, #31
    mvn r3, #1 << 31
    lsr.w r3, r3, r2
    sub.w r0, r0, #128
    ldr r4, [r1, #-128]
    sub.w r1, r1, #124
    mov.w r2, #0
    umaal r4, r2, r4, r3
    .rept 4
        ldm.w r1!, {{r4-r11}}
        .irp word, r4, r5, r6, r7, r8, r9, r10, r11
            umaal \word, r2, \word, r3
        .endr
        stm.w r0!, {{r4-r11}}
    .endr
.endm

// Leaves the gap in r3 and q in r12, and makes `sel` choose its first operand if q has `bit`.
.macro fk_split_gap bit
    ldr.w r3, [sp, #.Lgap]
    usat r12, #5, r3, asr #5
    sbfx r4, r12, #\bit, #1
    uadd8 r4, r4, r4
.endm

// ---- The coarse walk: delays of 4, 8 and 16 words, down each of four columns ----

// Delays word t of a column by 2 and by 4 places. The masks are r1 and r2.
.macro fk_coarse_delays word, t
    .if (\t) & 1
        umaal \word, r3, \word, r1
    .else
        umaal \word, r4, \word, r1
    .endif
    .irp carry, 5, 6, 7, 8
        .if ((\t) & 3) == \carry - 5
            umaal \word, r\carry, \word, r2
        .endif
    .endr
.endm

// Three words from t. `last` holds the one before them, and the third is left in `new_last`.
// Words before 0 only fill the delays.
.macro fk_coarse_three t, last, waiting, new_waiting, new_last
    fk_access ldr, r9, r0, 16*(\t)
    fk_access ldr, \new_waiting, r0, 16*(\t+1)
    fk_access ldr, \new_last, r0, 16*(\t+2)
    .if (\t) >= 0
        fk_access str, \waiting, r0, 16*(\t-1)
    .endif
    sel \last, \last, r9
    sel r9, r9, \new_waiting
    sel \new_waiting, \new_waiting, \new_last
    fk_coarse_delays \last, \t
    fk_coarse_delays r9, \t+1
    .if (\t) >= 0
        fk_access str, \last, r0, 16*(\t)
        fk_access str, r9, r0, 16*(\t+1)
    .endif
    fk_coarse_delays \new_waiting, \t+2
.endm

.macro fk_coarse_six t
    fk_coarse_three \t, r10, r11, r12, lr
    fk_coarse_three \t+3, lr, r12, r11, r10
.endm

// The columns start four words below the sum, as the fine walk reads those.
.macro fk_coarse_walk
    fk_split_gap 2
    sbfx r1, r12, #3, #1
    sbfx r2, r12, #4, #1
    ldr.w r0, [sp, #.Lsum]
    sub.w r0, r0, #16
1:  str.w r0, [sp, #.Lcolumn]
    .irp carry, r3, r4, r5, r6, r7, r8
        mov.w \carry, #0
    .endr
    ldr r10, [r0, #-7 * 16]
    fk_coarse_six -6
2:  .irp t, 0, 6, 12, 18
        fk_coarse_six \t
    .endr
    ldr.w r9, [sp, #.Lcolumn_limit]
    add.w r0, r0, #.Lcoarse_turn
    cmp.w r0, r9
    bls.w 2b
    str r11, [r0, #-16]
    ldr.w r0, [sp, #.Lcolumn]
    ldr.w r9, [sp, #.Lsum]
    add.w r0, r0, #4
    cmp.w r0, r9
    bne.w 1b
.endm

// ---- The fine walk: delays of 1 and 2 words, the shift by s, and the addition ----

// Two words from t, as above. The masks are r2 and r3, and a result waits in lr.
.macro fk_fine_two t, last, new_last
    fk_access ldr, r12, r0, 4*(\t)
    fk_access ldr, \new_last, r0, 4*(\t+1)
    .if (\t) >= 0
        fk_access ldr, r8, r1, 4*(\t)
        fk_access ldr, r9, r1, 4*(\t+1)
        fk_access str, lr, r0, 4*(\t-1)
    .endif
    sel \last, \last, r12
    sel r12, r12, \new_last
    umaal \last, r4, \last, r2
    umaal r12, r5, r12, r2
    umaal \last, r6, \last, r3
    umaal r12, r6, r12, r3
    .if (\t) >= 0
        eor.w \last, \last, r8
        fk_access str, \last, r0, 4*(\t)
        eor.w lr, r12, r9
    .endif
.endm

.macro fk_fine_walk
    fk_split_gap 0
    sbfx r2, r12, #1, #1
    sub.w r3, r3, r12, lsl #5
    mvn r4, #0
    lsl.w r3, r4, r3
    mvn.w r3, r3
    ldm.w sp, {{r0, r1, r7}}
    sub.w r7, r7, #.Lfine_turn
    .irp carry, r4, r5, r6
        mov.w \carry, #0
    .endr
    .irp t, -4, 0, 4, 8, 12, 16, 20, 24
        .if \t == 0
1:
        .endif
        fk_fine_two \t, r10, r11
        fk_fine_two \t+2, r11, r10
    .endr
    add.w r0, r0, #.Lfine_turn
    add.w r1, r1, #.Lfine_turn
    cmp.w r0, r7
    bls.w 1b
    str lr, [r0, #-4]
.endm

// rotate_add(sum, dense, n, gap). Both polynomials are whole blocks of 1024 bits, three at least,
// and the sum has one more below it. Each walk goes on while a whole turn fits.
.macro fk_rotate_add
    push.w {{r4-r11, lr}}
    addw r4, r2, #1023
    lsr.w r4, r4, #10
    add.w r4, r0, r4, lsl #7
    sub.w r6, r4, #.Lcoarse_turn - 12
    sub.w sp, sp, #24
    strd r0, r1, [sp, #.Lsum]
    strd r4, r3, [sp, #.Lend]
    str.w r6, [sp, #.Lcolumn_limit]
    fk_wrap
    fk_coarse_walk
    fk_fine_walk
    // The gap is part of the key.
    str.w r0, [sp, #.Lgap]
    add.w sp, sp, #24
    pop.w {{r4-r11, pc}}
.endm

.endif
