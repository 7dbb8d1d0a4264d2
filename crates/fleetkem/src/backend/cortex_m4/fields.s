// Streams of bit fields, least significant bit first, at any alignment. Each goes through one
// register, whose position the assembler tracks. A loop's body must end on a word's boundary.
.ifndef .Lfk_fields
.set .Lfk_fields, 1

// Starts reading `length` bytes from r1, through r3.
.macro fk_open_reader length
    .set .Lread, 32
    .set .Lunread, \length
.endm

// Loads no byte past the end, which only a group of 13-bit candidates has inside a word.
.macro fk_refill
    .if .Lunread >= 4
        ldr r3, [r1], #4
    .elseif .Lunread == 1
        ldrb r3, [r1], #1
    .else
        .error "a field runs past the end of its group"
    .endif
    .set .Lunread, .Lunread - 4
    .set .Lread, .Lread - 32
.endm

// Reads a field of `bits`, and keeps its lowest `kept`.
.macro fk_read field, bits, kept
    .if .Lread == 32
        fk_refill
    .endif
    .if .Lread + \bits <= 32
        ubfx \field, r3, #.Lread, #\kept
    .else
        lsr.w \field, r3, #.Lread
        fk_refill
        bfi \field, r3, #-.Lread, #\kept + .Lread
    .endif
    .set .Lread, .Lread + \bits
.endm

// Starts writing to r2, through r8.
.macro fk_open_writer
    .set .Lwritten, 0
.endm

// Writes the `bits` of `value` from bit `lowest` up, and destroys it.
.macro fk_write value, lowest, bits
    .if .Lwritten == 0
        ubfx r8, \value, #\lowest, #\bits
    .else
        ubfx \value, \value, #\lowest, #\bits
        orr r8, r8, \value, lsl #.Lwritten
    .endif
    .set .Lwritten, .Lwritten + \bits
    .if .Lwritten >= 32
        str r8, [r2], #4
        .set .Lwritten, .Lwritten - 32
        .if .Lwritten
            lsr r8, \value, #\bits - .Lwritten
        .endif
    .endif
.endm

// The coefficients in a loop's body: the fewest that fill whole words, and at least 16.
.macro fk_set_group bits
    .set .Lgroup, 16 << (\bits & 1)
.endm

.endif
