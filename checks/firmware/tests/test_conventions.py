"""Callee-saved registers, the alignment of instructions, and no FPU in the soft-float build."""

import pytest
import unicorn
from conftest import FAST, SMALL
from model.kem import Kem
from model.machine import Fault
from model.qemu import Qemu
from model.tracer import RETURN, Tracer
from unicorn import arm_const as arm

CALLEE_SAVED = [
    *range(arm.UC_ARM_REG_R4, arm.UC_ARM_REG_R11 + 1),
    *range(arm.UC_ARM_REG_S16, arm.UC_ARM_REG_S31 + 1),
]


class Sentinels(Tracer):
    """Runs the first call of each routine with sentinels in the callee-saved registers."""

    def __init__(self, image, routines):
        super().__init__(image)
        self.unchecked, self.clobbering, self.checking = set(routines), set(), False
        for address in routines:
            self.cpu.hook_add(unicorn.UC_HOOK_CODE, self.on_entry, begin=address, end=address)

    def on_entry(self, cpu, address, *_):
        if address in self.unchecked and not self.checking:
            cpu.emu_stop()

    def resume(self, address):
        while address != RETURN:
            super().resume(address)
            address = self.cpu.reg_read(arm.UC_ARM_REG_PC)
            if address != RETURN:
                address = self.check(address)

    def check(self, routine):
        """Returns where the routine's caller goes on."""
        read, write = self.cpu.reg_read, self.cpu.reg_write
        saved, back = {each: read(each) for each in CALLEE_SAVED}, read(arm.UC_ARM_REG_LR)
        expected = {each: 0x5EA1_0000 + each for each in CALLEE_SAVED}
        expected[arm.UC_ARM_REG_SP] = read(arm.UC_ARM_REG_SP)
        for register, value in {**expected, arm.UC_ARM_REG_LR: RETURN | 1}.items():
            write(register, value)
        self.unchecked.remove(routine)
        self.checking = True
        super().resume(routine)
        self.checking = False
        if expected != {each: read(each) for each in expected}:
            self.clobbering.add(self.image.symbols[routine])
        for register, value in saved.items():
            write(register, value)
        return back & ~1


def assembly_routines(image):
    # Rust mangles the module's path; its wrappers and trait methods have these in their names.
    in_rust = ("impl", "$u20$as$u20$", "accept_rest", "multiply_add_term")
    return {
        address: name
        for address, name in image.symbols.items()
        if "9cortex_m4" in name and not any(part in name for part in in_rust)
    }


def misaligned(image, names):
    wide = (each.address for each in image.listing if each.size == 4)
    return [hex(at) for at in wide if at % 4 and image.function_at(at) in names]


def test_wide_instructions_lie_on_word_boundaries(algorithm):
    image = FAST.image("kem:" + algorithm)
    names = set(assembly_routines(image).values())
    assert names <= {image.function_at(each.address) for each in image.listing}
    assert not misaligned(image, names)


def test_a_misaligned_instruction_is_caught():
    assert len(misaligned(FAST.image("control"), {"control/misaligned"})) == 2


def test_assembly_keeps_callee_saved_registers(algorithm):
    image = FAST.image("kem:" + algorithm)
    routines = assembly_routines(image)
    assert len(routines) >= (4 if "HQC" in algorithm else 10)
    kem = Kem(machine := Sentinels(image, routines))
    pk, sk = kem.keygen(kem.seed(0))
    ct, ss = kem.encaps(pk, kem.coins(0))
    assert kem.decaps(sk, ct, check=True) == ss
    assert not machine.clobbering
    assert not [image.symbols[address] for address in machine.unchecked]


@pytest.mark.parametrize("control", ["clobber_r7", "clobber_s16"])
def test_a_clobbered_register_is_caught(control):
    image = FAST.image("control")
    machine = Sentinels(image, [image.functions[control]])
    machine.call(control)
    assert machine.clobbering == {"control/" + control}


def test_the_soft_float_build_has_no_fpu_instruction():
    def fpu_instructions(group):
        return [each for each in SMALL.image(group).listing if each.name.startswith("v")]

    assert fpu_instructions("control")
    for algorithm in SMALL.groups("kem"):
        assert not fpu_instructions("kem:" + algorithm)


def test_the_soft_float_answers_come_with_the_fpu_off():
    qemu = Qemu(SMALL)
    qemu.load(SMALL.image("control"))
    with pytest.raises(Fault):
        qemu.call("clobber_s16")
    qemu.close()
