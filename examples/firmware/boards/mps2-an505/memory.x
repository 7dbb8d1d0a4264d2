/* QEMU's Cortex-M33 board, mps2-an505, at the secure addresses where it starts. */
MEMORY
{
  FLASH : ORIGIN = 0x10000000, LENGTH = 1M
  RAM   : ORIGIN = 0x38000000, LENGTH = 2M
}
