"""A built command, on any system: its answers, and the rules for outputs.

FLEETKEM_PROGRAM is the program's absolute path, and FLEETKEM_RUNNER the emulator, if it needs one.
"""

import base64
import hashlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

PROGRAM = os.environ["FLEETKEM_PROGRAM"]
COMMAND = [*os.environ.get("FLEETKEM_RUNNER", "").split(), PROGRAM]
FOR_WINDOWS = PROGRAM.endswith(".exe")
DATA = Path(__file__).resolve().parents[3] / "fleetkem/tests/data"
# Several of age's chunks, with the bytes that a text mode would change.
TEXT = b"line\r\nline\n\x1a\x00\xff" * 20_000


def run(arguments, **streams):
    words = arguments.split() if isinstance(arguments, str) else arguments
    source = {} if "input" in streams else {"stdin": subprocess.DEVNULL}
    streams = {**source, "stdout": subprocess.PIPE, **streams}
    return subprocess.run([*COMMAND, *words], stderr=subprocess.PIPE, timeout=120, **streams)


def ok(arguments, **streams):
    result = run(arguments, **streams)
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout


def read(name):
    return Path(name).read_bytes()


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def refused(arguments, message, status=1, **streams):
    before = folder()
    result = run(arguments, **streams)
    [line] = result.stderr.decode().splitlines()
    assert message in line
    assert result.returncode == status and not result.stdout
    assert folder() == before


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("text").write_bytes(TEXT)
    ok("keygen -a X-Wing --key key --pub pub")
    ok("encrypt --pub pub --in text --out sealed")


def test_every_algorithm_gives_its_stored_answers():
    rows = json.loads(ok("list --json"))
    stored = DATA / "compatibility"
    assert {row["name"] for row in rows} == {path.stem for path in stored.glob("*.key")}
    for row in rows:
        name = row["name"]
        key, public, ct, secret = (
            read(stored / f"{name}.{kind}") for kind in ("key", "pub", "ct", "secret")
        )
        seed = base64.b64decode(b"".join(key.splitlines()[1:-1]))[-row["seed_bytes"] :]
        coins = hashlib.shake_128(name.encode()).hexdigest(row["coins_bytes"])
        ok(f"keygen -a {name} --seed {seed.hex()} --key key --pub pub --force")
        ok(f"encaps --pub pub --coins {coins} --ct ct --secret sent --force")
        assert [read(file) for file in ("key", "pub", "ct", "sent")] == [key, public, ct, secret]
        assert ok("decaps --key key --ct ct --secret -") == secret


def test_files_and_pipes_come_back():
    ok("decrypt --key key --in sealed --out opened")
    assert read("opened") == TEXT
    sealed = ok("encrypt --pub pub", input=TEXT)
    assert sealed != read("sealed")
    assert ok("decrypt --key key", input=sealed) == TEXT


def test_a_file_from_age_opens():
    key, sealed = DATA / "formats/X-Wing.identity", DATA / "formats/by-age.txt"
    assert ok(["decrypt", "--key", key, "--in", sealed]) == b"from age 1.3.2\n"


def test_names_and_passphrases_need_not_be_ascii():
    Path("wörter").write_bytes("\ufeffpass wörd\r\n".encode("utf-16-le"))
    ok(["convert", "key", "--out", "密 钥", "--new-passphrase-file", "wörter"])
    assert ok(["pubkey", "--key", "密 钥", "--passphrase-file", "wörter"]) == read("pub")


def test_force_replaces_and_leaves_nothing_else():
    before = folder()
    ok("decrypt --key key --in sealed --out pub --force")
    assert folder() == {**before, "pub": TEXT}
    ok("keygen --key key --pub pub --force")
    ok("convert key --out key --format der --force")
    assert read("key") != before["key"] and ok("pubkey --key key") == read("pub")
    assert folder().keys() == before.keys()
    if not FOR_WINDOWS:
        assert Path("key").stat().st_mode & 0o777 == 0o600
    elif os.name == "posix":
        # Wine shows an access list as a mode, in which the user's rights are the group's too.
        assert [Path(name).stat().st_mode & 0o007 for name in ("key", "pub")] == [0, 0o004]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("keygen --key key --pub new", "key: already exists"),
        ("keygen --key new --pub pub", "pub: already exists"),
        ("decrypt --key key --in sealed --out text", "text: already exists"),
        ("keygen --force --key key --pub missing/pub", "missing/pub: cannot write"),
        ("keygen --force --key key --pub .", "is a directory"),
        ("keygen --force --key key --pub new/", "is a directory"),
        ("keygen --force --key new --pub ./new", "--key and --pub are the same file"),
        ("keygen --force --key key --pub twin", "--key and --pub are the same file"),
        ("encrypt --force --pub pub --in text --out text", "the same file as the input (--in)"),
        ("decrypt --force --key key --in sealed --out twin", "the same file as the input (--key)"),
        ("decrypt --key key --in cut --out new", "cut: the file is cut off"),
        ("decrypt --force --key key --in damaged --out text", "damaged: the file is damaged"),
    ],
)
def test_a_refusal_changes_nothing(arguments, message):
    os.link("key", "twin")
    sealed = bytearray(read("sealed"))
    Path("cut").write_bytes(sealed[:150_000])
    sealed[150_000] ^= 1
    Path("damaged").write_bytes(sealed)
    refused(arguments, message)


def test_an_input_is_protected_behind_a_standard_stream(monkeypatch):
    arguments = "encrypt --pub pub --out text --force"
    if COMMAND[0] == "wine":
        # Wine knows which file a handle is only if it opened the file itself.
        shell = ["wine", "cmd", "/c", "Z:" + PROGRAM.replace("/", "\\")]
        monkeypatch.setitem(globals(), "COMMAND", shell)
        arguments += " <text"
    with open("text", "rb") as text:
        refused(arguments, "the same file as the input", stdin=text)


def test_wrong_usage_has_status_2():
    refused("keygen --key - --pub -", "cannot both go to standard output", status=2)


@pytest.mark.parametrize("key", ["key", "new"])
def test_a_late_failure_is_undone(key):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        refused(f"keygen --force --key {key} --pub -", "standard output: cannot write", stdout=pipe)


@pytest.mark.skipif(os.name != "posix", reason="it needs a pipe that can be filled without waiting")
def test_two_commands_cannot_mix_their_pairs():
    (reader, writer), old = os.pipe(), read("key")
    # The command would widen the pipe, and so make room.
    ok("pubkey --key key", stdout=writer)
    os.set_blocking(writer, False)
    with pytest.raises(BlockingIOError):
        while True:
            os.write(writer, bytes(512))
    os.set_blocking(writer, True)
    arguments = ["keygen", "--force", "--key", "key", "--pub", "-"]
    with (
        subprocess.Popen([*COMMAND, *arguments], stdout=writer) as first,
        open(reader, "rb") as pipe,
    ):
        os.close(writer)
        deadline = time.monotonic() + 60
        while read("key") == old:
            assert time.monotonic() < deadline, "the first key never came"
            time.sleep(0.05)
        second = run("keygen --force --key key --pub pub")
        printed = pipe.read().rsplit(b"\0", 1)[1]
    assert second.returncode == 1 and b"another process is writing it too" in second.stderr
    assert first.returncode == 0 and printed == ok("pubkey --key key")


def test_the_null_device_takes_any_outputs():
    before, null = folder(), "NUL" if FOR_WINDOWS else "/dev/null"
    ok(f"decrypt --key key --in sealed --out {null}")
    ok(f"keygen --key {null} --pub {null}")
    assert folder() == before


def test_names_that_differ_in_case_never_share_a_file():
    before = folder()
    result = run("keygen --force --key new --pub NEW")
    if result.returncode == 0:
        assert ok("pubkey --key new") == read("NEW")
    else:
        assert result.returncode == 1 and folder() == before


@pytest.mark.parametrize("is_killed", [False, True][: 1 + hasattr(signal, "SIGKILL")])
def test_an_interruption_leaves_no_plaintext(is_killed):
    names, sealed = os.listdir(), ok("encrypt --pub pub", input=TEXT * 12)
    # On Windows, only Ctrl-Break can be sent to one process.
    group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    interrupt = getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT)
    with subprocess.Popen(
        [*COMMAND, "decrypt", "--key", "key", "--out", "opened"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        creationflags=group,
        preexec_fn=None if group else lambda: signal.signal(interrupt, signal.SIG_DFL),
    ) as child:
        # The write ends only when the command has read far more than a pipe holds.
        child.stdin.write(sealed[:3_000_000])
        child.stdin.flush()
        child.send_signal(signal.SIGKILL if is_killed else interrupt)
        # Windows gives the signal to a thread of its own, which must run before the input ends.
        time.sleep(2)
        error = child.communicate(sealed[3_000_000:], timeout=60)[1]
    deadline = time.monotonic() + 60
    while os.listdir() != names:
        assert time.monotonic() < deadline, "a file was left behind"
        time.sleep(0.05)
    if FOR_WINDOWS and not is_killed:
        assert child.returncode == 1 and error.endswith(b"interrupted\n")
    else:
        assert child.returncode == -(signal.SIGKILL if is_killed else interrupt)
