// Moves bytes into and out of the Keccak state of keccak.s.
//
// Both routines take (state, offset, bytes, length), with the bytes at any alignment. `turns`
// names a table of two bytes for each lane: how far right to rotate its words on the way.
.ifndef .Lfk_sponge
.set .Lfk_sponge, 1

// Points r0 at the first lane and r1 at its turns. r7 is the first byte's place in it, in bits.
.macro fk_find_lane turns
    and r7, r1, #7
    subs r1, r7
    add r0, r1
    movw r4, #:lower16:\turns
    movt r4, #:upper16:\turns
    add r1, r4, r1, lsr #2
    lsls.w r7, r7, #3
.endm

// Exchanges the bits of r5 under `mask` with the bits of r4 that are `distance` higher.
// Interleaving rotates the six bits of a bit's index. That is five exchanges between the two
// words, of which the widest is a pair of halfword packs.
.macro fk_exchange distance, mask
    eor r12, r5, r4, lsr #\distance
    and r12, r12, #\mask
    eor r5, r5, r12
    eor r4, r4, r12, lsl #\distance
.endm

// For a length that is not 0.
.macro fk_xor_in turns
    push.w {{r4-r7, lr}}
    fk_find_lane \turns
    bne.w 4f
    subs r3, #8
    blo 3f
1:  ldr r6, [r2], #8
    ldr r5, [r2, #-4]
2:  pkhbt r4, r6, r5, lsl #16
    pkhtb r5, r5, r6, asr #16
    fk_exchange 8, 0x00ff00ff
    fk_exchange 4, 0x0f0f0f0f
    fk_exchange 2, 0x33333333
    fk_exchange 1, 0x55555555
    ldrb lr, [r1], #2
    ldr r6, [r0]
    ldr r7, [r0, #4]
    ldrb r12, [r1, #-1]
    ror r4, r4, lr
    ror r5, r5, r12
    eors r6, r4
    eors r7, r5
    str.w r7, [r0, #4]
    str r6, [r0], #8
    subs r3, #8
    bhs 1b
3:  adds r3, #8
    it eq
    popeq {{r4-r7, pc}}
    movs r7, #0

    // Part of a lane. A shift by a register gives 0 for a byte that belongs in the other word.
4:  movs r6, #0
    movs r5, #0
5:  ldrb r4, [r2], #1
    sub r12, r7, #32
    lsl r12, r4, r12
    lsls r4, r7
    orrs r6, r4
    orr r5, r5, r12
    adds r7, #8
    subs r3, #1
    it ne
    cmpne r7, #64
    bne 5b
    b 2b
.endm

// For a length that is not 0.
.macro fk_read_out turns
    push.w {{r4-r7, lr}}
    fk_find_lane \turns
1:  ldr r4, [r0], #8
    ldrb r6, [r1], #2
    ldr r5, [r0, #-4]
    ldrb lr, [r1, #-1]
    ror.w r4, r4, r6
    ror r5, r5, lr
    fk_exchange 1, 0x55555555
    fk_exchange 2, 0x33333333
    fk_exchange 4, 0x0f0f0f0f
    fk_exchange 8, 0x00ff00ff
    pkhbt r6, r4, r5, lsl #16
    pkhtb r5, r5, r4, asr #16
    cbnz r7, 3f
    subs r3, #8
    blo 2f
    str r5, [r2, #4]
    str r6, [r2], #8
    bne 1b
    pop {{r4-r7, pc}}

    // Part of a lane, as above.
2:  add.w r3, r3, #8
3:  sub r12, r7, #32
    lsr r12, r5, r12
    lsr r4, r6, r7
    orr r4, r4, r12
    strb r4, [r2], #1
    subs r3, #1
    it eq
    popeq {{r4-r7, pc}}
    adds r7, #8
    ands r7, #63
    bne 3b
    b 1b
.endm

.endif
