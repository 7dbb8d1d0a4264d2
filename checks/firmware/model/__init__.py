"""Runs the Cortex-M4 build with no board: on QEMU, and on Unicorn under a cycle model."""
