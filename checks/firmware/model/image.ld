/* One group of the probe's functions, with everything that they reach. */
SECTIONS
{
  .flash 0x00100000 : { *(.text .text.* .rodata .rodata.*) }
  .ram : { *(.data .data.* .bss .bss.* COMMON) }
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .llvmbc .llvmcmd .debug*) }
}
ASSERT(SIZEOF(.ram) == 0, "the library must have no static RAM")
