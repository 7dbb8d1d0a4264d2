// Rounding fused with packing, and with the message's coding. r0 is the polynomial, r1 the bytes
// read, r2 the bytes written, and r9 the polynomial's end.
.ifndef .Lfk_coding
.set .Lfk_coding, 1

// `Rule` of arithmetic/coding.rs.
.set .Lexact, 0
.set .Lrounded, 1
.set .Llifted, 2
.set .Lternary, 3

// One multiplication gives x/q in fixed point, for any x, less than 1.25 units low and 0.25 high.
//
// Compress takes 26 fraction bits, adds half a step and keeps the top `bits`. The true value is
// 1/2q of a step or more from a tie, which is over 2 units for up to 11 bits.
//
// The exact rule takes 16 fraction bits, 4 units high, and multiplies them back by q: 2^16/q is
// over 8 units. They are offset by 2^15, as the multiplication is signed.
.macro fk_prepare_encoding q, rule, bits
    .if \rule == .Lexact
        fk_constant factor, ((1<<32)+\q/2)/\q
        fk_constant rounding, (1<<15)+4
        movw modulus, #\q
        fk_constant r3, \q<<15
    .elseif \rule == .Lternary
        mov factor, #0x00010001
    .elseif \bits <= 11
        fk_constant factor, ((1<<42)+\q/2)/\q
        mov rounding, #1 << (25 - \bits)
    .else
        .error "Compress is exact for at most 11 bits"
    .endif
.endm

.macro fk_encode_pair pair, rule, bits
    .if \rule == .Lternary
        ssub16 \pair, factor, \pair
        mov.w scratch, \pair
        fk_write scratch, 0, \bits
        fk_write \pair, 16, \bits
    .else
        smlawb scratch, factor, \pair, rounding
        smlawt \pair, factor, \pair, rounding
        .irp value, scratch, \pair
            .if \rule == .Lexact
                smlabb \value, \value, modulus, r3
                fk_write \value, 16, \bits
            .else
                fk_write \value, (26-\bits), \bits
            .endif
        .endr
    .endif
.endm

// Every rule but the exact one reads y back as the high half of y·r6 + r7.
.macro fk_prepare_decoding q, rule, bits
    .if \rule == .Lternary
        fk_constant r6, -1<<16
        mov r7, #1 << 16
    .elseif \rule == .Llifted
        fk_constant r6, \q<<(16-\bits)
        mov r7, #1 << 16
    .elseif \rule == .Lrounded
        fk_constant r6, \q<<(16-\bits)
        mov r7, #1 << 15
    .endif
.endm

// Into r4, using r5.
.macro fk_decode_pair rule, bits
    fk_read r4, \bits, \bits
    fk_read r5, \bits, \bits
    .if \rule == .Lexact
        pkhbt r4, r4, r5, lsl #16
    .else
        mla r4, r4, r6, r7
        mla r5, r5, r6, r7
        pkhtb r4, r5, r4, asr #16
    .endif
.endm

.macro fk_open_polynomial
    add r9, r0, #512
1:
.endm

.macro fk_close_polynomial
    cmp.w r0, r9
    bne.w 1b
.endm

// encode(f, out)
.macro fk_encode q, rule, bits
    fk_begin
    mov.w r2, r1
    fk_prepare_encoding \q, \rule, \bits
    fk_set_group \bits
    fk_open_polynomial
    fk_open_writer
    .rept .Lgroup / 8
        ldm.w r0!, {{r4-r7}}
        .irp pair, r4, r5, r6, r7
            fk_encode_pair \pair, \rule, \bits
        .endr
    .endr
    fk_close_polynomial
    fk_end
.endm

// decode(f, bytes)
.macro fk_decode q, rule, bits
    fk_begin
    fk_prepare_decoding \q, \rule, \bits
    fk_set_group \bits
    fk_open_polynomial
    fk_open_reader .Lgroup*\bits/8
    .rept .Lgroup / 2
        fk_decode_pair \rule, \bits
        str r4, [r0], #4
    .endr
    fk_close_polynomial
    fk_end
.endm

// exceeds(largest, bytes): 1 if a field is larger, else 0.
.macro fk_exceeds bits
    push {{r4, lr}}
    movs r2, #0
    fk_set_group \bits
    add r12, r1, #32 * \bits
1:  fk_open_reader .Lgroup*\bits/8
    .rept .Lgroup
        fk_read r4, \bits, \bits
        subs r4, r0, r4
        orrs r2, r4
    .endr
    cmp.w r1, r12
    bne.w 1b
    lsrs r0, r2, #31
    pop {{r4, pc}}
.endm

// con(sigma, message, out, one): adds `one` where the message has a 1, compresses and packs.
// A copy of 16 message bits, 15 places up, puts the bits of each pair 16 apart.
.macro fk_con q, bits
    fk_begin
    fk_prepare_encoding \q, .Lrounded, \bits
    mov r11, #0x00010001
    fk_set_group \bits
    fk_open_polynomial
    fk_open_writer
    .rept .Lgroup / 16
        ldrh r7, [r1], #2
        orr r7, r7, r7, lsl #15
        .irp bit, 0, 4, 8, 12
            ldm.w r0!, {{r4, r5}}
            fk_con_pair r4, \bit, \bits
            fk_con_pair r5, \bit+2, \bits
        .endr
    .endr
    fk_close_polynomial
    fk_end
.endm

.macro fk_con_pair pair, bit, bits
    .if \bit
        and r6, r11, r7, lsr #\bit
    .else
        and r6, r11, r7
    .endif
    mul r6, r3, r6
    sadd16 \pair, \pair, r6
    fk_encode_pair \pair, .Lrounded, \bits
.endm

// rec(sigma, bytes, message): unpacks, decompresses, subtracts σ and compresses to one bit.
.macro fk_rec q, rule, bits
    fk_begin
    fk_prepare_decoding \q, \rule, \bits
    fk_prepare_encoding \q, .Lrounded, 1
    fk_open_polynomial
    fk_open_reader 4*\bits
    fk_open_writer
    .rept 16
        ldr r11, [r0], #4
        fk_decode_pair \rule, \bits
        ssub16 r4, r4, r11
        fk_encode_pair r4, .Lrounded, 1
    .endr
    fk_close_polynomial
    fk_end
.endm

.endif
