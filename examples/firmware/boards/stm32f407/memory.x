/* The STM32F407VG of the STM32F4DISCOVERY board. QEMU's netduinoplus2 has the same map. */
MEMORY
{
  FLASH : ORIGIN = 0x08000000, LENGTH = 1M
  RAM   : ORIGIN = 0x20000000, LENGTH = 128K
}
