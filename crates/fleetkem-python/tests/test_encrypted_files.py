"""Encrypted files: whole, and as file objects."""

import io
import os
import pickle
import signal
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import fleetkem
import pytest
from fleetkem import Encoding, PrivateKey

STORED = Path(__file__).resolve().parents[2] / "fleetkem/tests/data"
KEY = PrivateKey.generate("X-Wing")


def sealed_bytes(text, recipients=None, **options):
    sealed = io.BytesIO()
    fleetkem.encrypt_file(io.BytesIO(text), sealed, recipients or KEY.public_key(), **options)
    return sealed.getvalue()


def opened_bytes(sealed, key=KEY, **options):
    opened = io.BytesIO()
    fleetkem.decrypt_file(io.BytesIO(sealed), opened, key, **options)
    return opened.getvalue()


def test_streams_come_back_for_each_recipient(key):
    sealed = sealed_bytes(b"text", [key.public_key(), KEY.public_key()])
    for keys in [key, KEY, [PrivateKey.generate(), key]]:
        assert opened_bytes(sealed, keys) == b"text"
    expected = fleetkem.FileInfo([key.algorithm.name, "X-Wing"], armored=False, post_quantum=True)
    assert fleetkem.inspect_file(io.BytesIO(sealed)) == expected


def test_a_path_is_written_whole_or_not_at_all(tmp_path):
    text = os.urandom(3_000_000)
    plain, sealed, out = tmp_path / "plain", tmp_path / "sealed", tmp_path / "out"
    plain.write_bytes(text)
    fleetkem.encrypt_file(plain, str(sealed), KEY.public_key())
    fleetkem.decrypt_file(sealed, bytes(out), KEY)
    assert out.read_bytes() == text and out.stat().st_mode & 0o777 == 0o600

    whole = sealed.read_bytes()
    for data, used, error in [
        (whole, PrivateKey.generate("X-Wing"), fleetkem.WrongKeyError),
        (whole[:-100], KEY, fleetkem.TruncatedFileError),
        (whole[:1_999_000] + whole[1_999_001:], KEY, fleetkem.DamagedFileError),
    ]:
        sealed.write_bytes(data)
        for destination in [out, tmp_path / "new"]:
            with pytest.raises(error) as caught:
                fleetkem.decrypt_file(sealed, destination, used, overwrite=True)
            assert type(caught.value) is error
    with pytest.raises(FileExistsError) as caught:
        fleetkem.encrypt_file(plain, out, KEY.public_key())
    assert caught.value.filename == str(out)
    with pytest.raises(FileExistsError):
        fleetkem.decrypt_file(io.BytesIO(whole), plain, KEY)
    with pytest.raises(FileNotFoundError) as caught:
        fleetkem.encrypt_file(plain, tmp_path / "missing/out", KEY.public_key())
    assert caught.value.filename.endswith("missing/out")
    with pytest.raises(ValueError, match="same file"), out.open("rb") as stream:
        fleetkem.encrypt_file(stream, out, KEY.public_key(), overwrite=True)
    with pytest.raises(ValueError, match="no recipient"):
        fleetkem.encrypt_file(plain, out, [], overwrite=True)
    with pytest.raises(TypeError, match="PublicKey"):
        fleetkem.encrypt_file(plain, out, KEY)
    assert out.read_bytes() == text and len(list(tmp_path.iterdir())) == 3
    fleetkem.encrypt_file(plain, out, KEY.public_key(), armor=True, overwrite=True)
    assert opened_bytes(out.read_bytes()) == text and fleetkem.inspect_file(out).armored


def in_a_process(code, **streams):
    prelude = "import fleetkem, io, sys\n"
    prelude += f"key = fleetkem.PrivateKey.from_seed_bytes('X-Wing', {KEY.seed_bytes()})\n"
    return subprocess.Popen([sys.executable, "-c", prelude + code], **streams)


def test_standard_output_is_written_and_never_replaced(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"before\n")
    code = "fleetkem.encrypt_file(io.BytesIO(b'text'), '/dev/stdout', key.public_key())"
    with log.open("ab") as stream:
        assert in_a_process(code, stdout=stream).wait() == 0
    before, sealed = log.read_bytes().split(b"\n", 1)
    assert (before, opened_bytes(sealed)) == (b"before", b"text")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_process_leaves_no_plaintext(tmp_path, number):
    code = "fleetkem.decrypt_file('/dev/stdin', 'out', key)"
    with in_a_process(code, stdin=subprocess.PIPE, cwd=tmp_path) as child:
        child.stdin.write(sealed_bytes(bytes(1_000_000))[:-99])
        child.stdin.flush()
        child.send_signal(number)
        assert child.wait() == -number
    assert not list(tmp_path.iterdir())


def test_a_spooled_file_stays_in_memory():
    with tempfile.SpooledTemporaryFile(1 << 20) as spool:
        fleetkem.decrypt_file(io.BytesIO(sealed_bytes(b"text")), spool, KEY)
        assert spool.name is None and spool.tell() == 4


@pytest.mark.parametrize("error", [KeyboardInterrupt, InterruptedError, BlockingIOError])
def test_a_streams_own_exception_comes_through_at_once(error):
    class Failing:
        calls = 0

        def read(self, _):
            Failing.calls += 1
            raise error("ours")

        write = read

    for call in (
        lambda: fleetkem.decrypt_file(Failing(), io.BytesIO(), KEY),
        lambda: fleetkem.decrypt_file(io.BytesIO(sealed_bytes(b"text")), Failing(), KEY),
        lambda: fleetkem.encrypt_file(Failing(), io.BytesIO(), KEY.public_key()),
        lambda: fleetkem.open(Failing(), "wb", recipients=KEY.public_key()),
    ):
        Failing.calls = 0
        with pytest.raises(error, match="ours"):
            call()
        assert Failing.calls == 1
    with pytest.raises(TypeError):
        fleetkem.encrypt_file(io.StringIO("text"), io.BytesIO(), KEY.public_key())


def test_a_message_too_large_for_memory_is_a_memory_error():
    code = """
import mmap, resource
whole, mapped = bytes(300 << 20), mmap.mmap(-1, 300 << 20)
public, used = key.public_key(), int(open("/proc/self/statm").read().split()[0]) * mmap.PAGESIZE
resource.setrlimit(resource.RLIMIT_AS, (used + (100 << 20),) * 2)
for message in (whole, mapped):
    for call in (public.encrypt, key.decrypt, public.encryptor().encrypt):
        try:
            call(message)
        except MemoryError:
            print("refused")
try:
    fleetkem.encrypt_file(io.BytesIO(), io.BytesIO(), password="it needs 256 MiB")
except MemoryError:
    print("refused")
"""
    child = in_a_process(code, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert child.communicate()[0] == b"refused\n" * 7


def test_ages_other_keys_and_passwords():
    def read(name):
        return (STORED / name).read_bytes()

    identities = read("formats/classical-by-age.identity") + read("compatibility/X-Wing.key")
    keys = fleetkem.load_private_keys(identities)
    assert [type(key) for key in keys] == [PrivateKey, fleetkem.ClassicalIdentity]
    assert opened_bytes(read("formats/classical-by-age.age"), keys) == b"stored\n"
    assert fleetkem.inspect_file(STORED / "formats/classical-by-age.age").post_quantum is False
    assert opened_bytes(read("formats/passphrase.age"), (), password="stored") == b"stored\n"

    locked = KEY.private_bytes(Encoding.Age, password="pass wörd")
    assert fleetkem.load_private_key(locked, "pass wörd").public_key() == KEY.public_key()
    with pytest.raises(fleetkem.KeyFileError, match="is encrypted"):
        fleetkem.load_private_keys(locked)

    token = pickle.loads(
        pickle.dumps(fleetkem.load_public_key(read("formats/MLKEM768-P256.recipient")))
    )
    sealed = sealed_bytes(b"text", token)
    assert b"\n-> mlkem768p256tagv2 " in sealed
    assert (
        opened_bytes(sealed, fleetkem.load_private_key(read("compatibility/MLKEM768-P256.key")))
        == b"text"
    )
    with pytest.raises(fleetkem.KeyFileError, match="hardware token"):
        token.public_bytes(Encoding.PEM)


def test_open_serves_other_modules(tmp_path):
    path, text = tmp_path / "archive.age", os.urandom(700_000)
    (tmp_path / "member").write_bytes(text)
    with fleetkem.open(path, "wb", recipients=KEY.public_key()) as file:
        with tarfile.open(fileobj=file, mode="w") as archive:
            archive.add(tmp_path / "member", "member")
        assert not path.exists()
    with fleetkem.open(path, key=KEY) as file, tarfile.open(fileobj=file, mode="r|") as archive:
        assert archive.extractfile(archive.next()).read() == text
    with pytest.raises(FileExistsError):
        fleetkem.open(path, "xb", recipients=KEY.public_key())

    with fleetkem.open(path, "wt", recipients=[KEY.public_key()], armor=True) as file:
        file.writelines(["Grüße\n"] * 50_000)
    with fleetkem.open(path, "rt", key=[KEY]) as file:
        assert list(file) == ["Grüße\n"] * 50_000
    with pytest.raises(ValueError, match="the mode is"):
        fleetkem.open(path, "ab", recipients=KEY.public_key())


@pytest.mark.parametrize("mode", ["wb", "wt"])
def test_only_close_finishes_a_file(tmp_path, mode):
    path, text = tmp_path / "file", "text" if mode == "wt" else b"text"
    path.write_bytes(b"old")
    with pytest.raises(KeyError), fleetkem.open(path, mode, recipients=KEY.public_key()) as file:
        file.write(text)
        raise KeyError
    with pytest.raises(ValueError, match="closed file"):
        file.write(text)
    with pytest.warns(RuntimeWarning, match="never closed"):
        fleetkem.open(path, mode, recipients=KEY.public_key()).write(text)
    assert [entry.read_bytes() for entry in tmp_path.iterdir()] == [b"old"]


def test_a_cut_file_never_reads_to_its_end():
    file = fleetkem.open(io.BytesIO(sealed_bytes(bytes(500_000))[:400_000]), key=KEY)
    assert file.read(1000) == bytes(1000)
    with pytest.raises(fleetkem.TruncatedFileError):
        file.read()
    with pytest.raises(ValueError, match="earlier read"):
        file.read()
