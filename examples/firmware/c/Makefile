# Links a program with the library that scripts/install-c put under PREFIX; `make run` runs it on
# QEMU. No system calls are linked, so anything that wanted a heap would fail to link.
PREFIX ?= ../../../build/m4
BUILD ?= build
PROGRAM ?= main
# For a library built for thumbv7em-none-eabi: FLOAT=-mfloat-abi=soft
FLOAT ?= -mfloat-abi=hard -mfpu=fpv4-sp-d16

CC = arm-none-eabi-gcc
CFLAGS = -mcpu=cortex-m4 -mthumb $(FLOAT) -Os -Wall -Wextra -Werror -I. -I$(PREFIX)/include
LDFLAGS = -nostartfiles --specs=nano.specs -Tstm32f407.ld -Wl,--gc-sections,--fatal-warnings

$(BUILD)/$(PROGRAM).elf: $(PROGRAM).c qemu.c $(PREFIX)/lib/libfleetkem.a board.h stm32f407.ld
	mkdir -p $(BUILD)
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.c %.a,$^) -o $@

.PHONY: run
run: $(BUILD)/$(PROGRAM).elf
	qemu-system-arm -M netduinoplus2 -nographic -monitor none -serial none \
	  -semihosting-config enable=on,target=native -kernel $<
