/* An STM32F407's memory, which is also that of QEMU's netduinoplus2. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 1M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}

ENTRY(reset)
stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.*) *(.rodata .rodata.*) } > FLASH
    .data : { data_start = .; *(.data .data.*) data_end = .; } > RAM AT > FLASH
    data_in_flash = LOADADDR(.data);
    .bss : { bss_start = .; *(.bss .bss.* COMMON) bss_end = .; } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
