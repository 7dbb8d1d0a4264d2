"""The C driver and its example, on the simulated kem_axi_lite."""

import ctypes
import re
from ctypes import byref, c_int, c_long, c_size_t, c_uint32, c_void_p

import pytest
from flow.designs import HARDWARE, KEM_AXI_LITE
from flow.tools import run
from kem_library import NUMBERS, Error, exchange, flipped, library_lengths

STATUS, CONTROL, REQUEST, REQUEST_LAST, RESPONSE = range(0, 20, 4)
BAD_ARGUMENT, NO_ANSWER = 8, 9
UNTOUCHED = b"\xa5"
Handle = c_void_p * 3


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    flags = "-std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror -shared -fPIC -o driver.so"
    sources = [f"{HARDWARE}/driver/{name}.c" for name in ("fleetkem_fpga", "example")]
    run(["cc", *flags.split(), *sources], folder)
    return ctypes.CDLL(str(folder / "driver.so"))


class Board:
    def __init__(self, driver, bus):
        self.driver, self.bus = driver, bus
        bus.bus_open.restype, bus.bus_read.restype = c_void_p, c_uint32
        self.base = c_void_p(bus.bus_open())
        self.handle = Handle(*(ctypes.cast(f, c_void_p) for f in (bus.bus_read, bus.bus_write)))
        self.handle[2] = self.base
        self.errors, self.strobes = (c_int.in_dll(bus, x) for x in ("bus_errors", "bus_strobes"))
        self.zeroise_in = c_long.in_dll(bus, "bus_zeroise_in")

    def read(self, offset):
        return self.bus.bus_read(self.base, c_size_t(offset))

    def write(self, offset, value):
        self.bus.bus_write(self.base, c_size_t(offset), value)

    def irq_after(self, cycles):
        return self.bus.bus_irq_after(self.base, cycles)

    def reset(self):
        return self.driver.fleetkem_fpga_reset(self.handle)

    def _call(self, function, name, arguments, outputs):
        arguments = [c_size_t(x) if isinstance(x, int) else x for x in arguments]
        status = function(self.handle, NUMBERS.get(name, name), *arguments)
        return status, b"".join(output.raw for output in outputs if output)

    def keygen(self, name, seed, pk_len, sk_len):
        pk, sk = buffer(pk_len), buffer(sk_len)
        arguments = [seed, pk, pk_len, sk, sk_len]
        return self._call(self.driver.fleetkem_fpga_keygen, name, arguments, [sk, pk])

    def encaps(self, name, pk, coins, ct_len):
        ct, secret = buffer(ct_len), buffer(32)
        arguments = [pk, len(pk), coins, ct, ct_len, secret]
        return self._call(self.driver.fleetkem_fpga_encaps, name, arguments, [ct, secret])

    def decaps(self, name, sk, ct):
        secret = buffer(32)
        arguments = [sk, len(sk or b""), ct, len(ct), secret]
        return self._call(self.driver.fleetkem_fpga_decaps, name, arguments, [secret])


def buffer(length):
    return ctypes.create_string_buffer(UNTOUCHED * length, length) if length else None


@pytest.fixture
def board(driver, built):
    # Python may have loaded an older C++ library than that of Verilator's compiler.
    linking = "-shared -static-libstdc++ -Wl,--exclude-libs,ALL"
    bench = [HARDWARE / "tests/kem_bus.cpp", "-LDFLAGS", linking]
    return Board(driver, ctypes.CDLL(str(built(KEM_AXI_LITE[0], bench=bench))))


@pytest.mark.parametrize("name", list(NUMBERS)[:3])
def test_exchange(board, name):
    x = exchange(name)
    assert board.keygen(name, x.seed, len(x.pk), len(x.sk)) == (0, x.sk + x.pk)
    assert board.encaps(name, x.pk, x.coins, len(x.ct)) == (0, x.ct + x.secret)
    assert board.decaps(name, x.sk, x.ct) == (0, x.secret)
    assert board.errors.value == 0


def test_the_example(board):
    x = exchange("ML-KEM-768")
    pk, secret = buffer(len(x.pk)), buffer(32)
    assert board.driver.start_session(board.handle, x.seed, pk) == 0
    assert board.driver.finish_session(board.handle, x.ct, secret) == 0
    assert (pk.raw, secret.raw) == (x.pk, x.secret)
    assert board.decaps(x.name, None, x.ct) == (Error.NO_KEY, UNTOUCHED * 32)


def test_the_lengths_and_numbers_of_every_set(board):
    header = (HARDWARE / "driver/fleetkem_fpga.h").read_text()
    names = re.findall(r"FLEETKEM_FPGA_((?:ML|AIGIS|AKCN)\w+)", header)
    assert names == [name.upper().replace("-", "_") for name in NUMBERS]
    for name in list(NUMBERS)[3:]:
        pk, sk, ct = library_lengths()[name]
        assert board.keygen(name, bytes(64), pk, sk)[0] == Error.BAD_COMMAND
        assert board.encaps(name, bytes(pk), bytes(32), ct)[0] == Error.BAD_COMMAND


def test_errors_write_no_output(board):
    x = exchange("ML-KEM-512")
    name, pk, sk, ct = x.name, len(x.pk), len(x.sk), len(x.ct)
    refusals = [
        *(board.keygen(number, x.seed, pk, sk) for number in (0, 10, -1)),
        board.keygen(name, None, pk, sk),
        board.keygen(name, x.seed, pk - 1, sk),
        board.keygen(name, x.seed, pk, sk + 1),
        board.encaps(name, x.pk + b"\0", x.coins, ct),
        board.encaps(name, x.pk, x.coins, 0),
        board.encaps(name, x.pk, None, ct),
        board.decaps(name, b"", x.ct),
        board.decaps(name, x.sk[:-1], x.ct),
        board.decaps(name, x.sk, x.ct[:-1]),
        board.encaps(name, b"\xff" * pk, x.coins, ct),
        board.decaps(name, flipped(x.sk, 8 * (sk - 33)), x.ct),
    ]
    assert [status for status, _ in refusals] == [BAD_ARGUMENT] * 12 + [Error.BAD_KEY] * 2
    assert not any(output.strip(UNTOUCHED) for _, output in refusals)


def test_zeroise_during_the_response_clears_what_was_read(board):
    x = exchange("ML-KEM-512")
    board.zeroise_in.value = 5000
    status, output = board.keygen(x.name, x.seed, len(x.pk), len(x.sk))
    assert (status, set(output)) == (Error.ZEROISED, {0, *UNTOUCHED})
    assert board.decaps(x.name, x.sk, x.ct) == (0, x.secret)


def test_reset_recovers_from_an_abandoned_request(board):
    x = exchange("ML-KEM-512")
    board.write(CONTROL, 1)
    assert board.reset() == 0
    board.write(REQUEST, 0x101)
    assert board.reset() == 0
    assert board.decaps(x.name, x.sk, x.ct) == (0, x.secret)
    assert board.read(CONTROL) == 1


@pytest.mark.parametrize("word", [0, 0xFFFFFFFF])
def test_memory_that_is_no_core(board, word):
    class Mapped(ctypes.Structure):
        _fields_ = [(name, c_void_p) for name in ("read", "write", "base")]

    registers, x = (c_uint32 * 8)(*[word] * 8), exchange("ML-KEM-512")
    board.driver.fleetkem_fpga_at.restype = Mapped
    board.handle = byref(board.driver.fleetkem_fpga_at(registers))
    assert board.decaps(x.name, x.sk, x.ct) == (NO_ANSWER, UNTOUCHED * 32)
    assert registers[REQUEST_LAST // 4] == (int.from_bytes(x.ct[-4:], "little") if word else 0)


def test_registers(board):
    def fails(access, *arguments):
        before = board.errors.value
        access(*arguments)
        return board.errors.value == before + 1

    assert board.read(STATUS) == 3329 << 16
    assert fails(board.write, REQUEST_LAST, 0), "it is still wiping"
    assert not board.irq_after(600)
    assert all(fails(board.read, offset) for offset in (1, REQUEST, RESPONSE, 20, 28))
    assert all(fails(board.write, offset, 0) for offset in (STATUS, 9, RESPONSE, 20))
    board.strobes.value = 7
    assert fails(board.write, REQUEST_LAST, 0) and fails(board.write, CONTROL, 1)
    board.strobes.value = 15
    assert (board.irq_after(20), board.read(STATUS)) == (0, 3329 << 16 | 1)

    board.write(REQUEST_LAST, 0)
    assert (board.irq_after(20), board.read(STATUS)) == (0, 3329 << 16 | 0b1110)
    board.write(CONTROL, 1)
    assert board.irq_after(2)
    assert board.read(RESPONSE) == Error.BAD_COMMAND
    assert (board.irq_after(4), board.read(STATUS)) == (0, 3329 << 16 | 1)
