// Keccak-f[1600] on one state, with BMI1 and BMI2. It takes the state in rdi and the round constants
// in rsi. Rounds alternate between two copies of the state on the stack, which frees every register:
//
//   r12 r13 r14 r15 rbp   what theta adds to each column
//   rax rbx rcx rdx rsi   a row, between pi and chi
//   r8 r9 r10 r11         the parities of the first four columns, summed as chi makes them
//   rdi                   a word of chi's output
//
// The frame has the copies at 0 and 200, the state's address at 400, the next constants' at 408,
// and their end at 416. Debuggers and profilers unwind through it by DWARF, or on Windows by SEH.

// Theta, for the word that pi brings to column x of row y.
.macro take word, from, x, y, theta
    mov \word, [rsp + \from + 40 * \x + 8 * ((\x + 3 * \y) % 5)]
    xor \word, \theta
.endm

.macro rho word, bits
    .if \bits
        rorx \word, \word, 64 - \bits
    .endif
.endm

.macro chi out, a, b, c
    andn \out, \b, \c
    xor \out, \a
.endm

// Chi for one of the first four columns. Row 0 starts its parity.
.macro column to, x, y, parity, a, b, c
    .if \y
        chi rdi, \a, \b, \c
        mov [rsp + \to + 40 * \y + 8 * \x], rdi
        xor \parity, rdi
    .else
        chi \parity, \a, \b, \c
        .if \x == 0
            // Iota. The round that writes the first copy is the second of a pair.
            mov rdi, [rsp + 408]
            xor \parity, [rdi + 8 - \to / 25]
        .endif
        mov [rsp + \to + 8 * \x], \parity
    .endif
.endm

// Row y of the output, given the theta register and the rotation of each word that it comes from.
.macro row from, to, y, t0, t1, t2, t3, t4, r0, r1, r2, r3, r4
    take rax, \from, 0, \y, \t0
    take rbx, \from, 1, \y, \t1
    rho rax, \r0
    take rcx, \from, 2, \y, \t2
    rho rbx, \r1
    take rdx, \from, 3, \y, \t3
    rho rcx, \r2
    take rsi, \from, 4, \y, \t4
    rho rdx, \r3
    rho rsi, \r4
    column \to, 0, \y, r8, rax, rbx, rcx
    column \to, 1, \y, r9, rbx, rcx, rdx
    column \to, 2, \y, r10, rcx, rdx, rsi
    column \to, 3, \y, r11, rdx, rsi, rax
    chi rdi, rsi, rax, rbx
    mov [rsp + \to + 40 * \y + 32], rdi
.endm

.macro theta out, left, right
    rorx \out, \right, 63
    xor \out, \left
.endm

// It starts and ends with the state's last word in rdi.
.macro round from, to
    .irp y, 0, 1, 2, 3
        xor rdi, [rsp + \from + 40 * \y + 32]
    .endr
    theta r12, rdi, r9
    theta r13, r8, r10
    theta r14, r9, r11
    theta r15, r10, rdi
    theta rbp, r11, r8
    row \from, \to, 0, r12, r13, r14, r15, rbp, 0, 44, 43, 21, 14
    row \from, \to, 1, r15, rbp, r12, r13, r14, 28, 20, 3, 45, 61
    row \from, \to, 2, r13, r14, r15, rbp, r12, 1, 6, 25, 8, 18
    row \from, \to, 3, rbp, r12, r13, r14, r15, 27, 36, 10, 15, 56
    row \from, \to, 4, r14, r15, rbp, r12, r13, 62, 55, 39, 41, 2
.endm

// Copies column x to the stack, and sums it.
.macro load x, parity
    xor \parity, \parity
    .irp y, 0, 1, 2, 3, 4
        mov rax, [rdi + 40 * \y + 8 * \x]
        mov [rsp + 40 * \y + 8 * \x], rax
        xor \parity, rax
    .endr
.endm

// Saves a register for the caller, and says where.
.macro save register
    push \register
    .if {windows}
        .seh_pushreg \register
    .else
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset \register, 0
    .endif
.endm

    .if {windows}
        .seh_proc {name}
    .else
        .cfi_startproc
    .endif
    .irp register, rbx, rbp, r12, r13, r14, r15
        save \register
    .endr
    sub rsp, 424
    .if {windows}
        .seh_stackalloc 424
        .seh_endprologue
    .else
        .cfi_adjust_cfa_offset 424
    .endif
    mov [rsp + 400], rdi
    mov [rsp + 408], rsi
    add rsi, 24 * 8
    mov [rsp + 416], rsi
    load 0, r8
    load 1, r9
    load 2, r10
    load 3, r11
    load 4, rsi
    mov rdi, rax

    .p2align 4
2:
    round 0, 200
    round 200, 0
    mov rax, [rsp + 408]
    add rax, 16
    mov [rsp + 408], rax
    cmp rax, [rsp + 416]
    jne 2b

    mov rdi, [rsp + 400]
    .irp y, 0, 1, 2, 3, 4
        .irp x, 0, 1, 2, 3, 4
            mov rax, [rsp + 40 * \y + 8 * \x]
            mov [rdi + 40 * \y + 8 * \x], rax
        .endr
    .endr
    add rsp, 424
    .if !{windows}
        .cfi_adjust_cfa_offset -424
    .endif
    .irp register, r15, r14, r13, r12, rbp, rbx
        pop \register
        .if !{windows}
            .cfi_adjust_cfa_offset -8
            .cfi_restore \register
        .endif
    .endr
    ret
    .if {windows}
        .seh_endproc
    .else
        .cfi_endproc
    .endif

// Macros outlive the block that defines them.
.irp name, take, rho, chi, column, row, theta, round, load, save
    .purgem \name
.endr
