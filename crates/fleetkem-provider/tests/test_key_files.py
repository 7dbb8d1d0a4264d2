"""Key files through OpenSSL's tools, against those of the fleetkem command."""

import base64
import textwrap
from functools import cache

import pytest
from cryptography.hazmat.primitives import serialization
from evp import Provider, refused
from setting import ALGORITHMS, BUILD, ML_KEM, ROOT, output

STORED = ROOT / "crates/fleetkem/tests/data/compatibility"
# One of each layout and each kind of identifier.
SOME = ["ML-KEM-768", "Aigis-enc-2-SM3", "HQC-1-v5.1", "X-Wing", "MLKEM1024-P384"]
PASSPHRASE = "pass:correct horse"


def served(names):
    """Each release with the algorithms whose files are the provider's there."""
    cases = [("3.0", name) for name in names] + [("3.5", it) for it in names if it not in ML_KEM]
    return pytest.mark.parametrize("release, name", cases)


def fleetkem(*arguments):
    return output(BUILD.parent / "debug/fleetkem", *arguments)


def der(pem):
    return base64.b64decode("".join(line for line in pem.splitlines() if "-" not in line))


@cache
def stored(name, extension):
    return (STORED / f"{name}.{extension}").read_text()


@served(ALGORITHMS)
def test_openssl_writes_the_commands_files(ours, name, tmp_path):
    key, again, public = (tmp_path / it for it in ("key", "again", "public"))
    seed = Provider(ours.release).generate(name)["seed"].hex()
    fleetkem("keygen", "-a", name, "--seed", seed, "--key", key, "--pub", public)
    assert ours("genpkey", "-algorithm", name, "-pkeyopt", f"hexseed:{seed}") == key.read_text()
    assert ours("pkey", "-in", key, "-pubout") == public.read_text()
    assert ours("pkey", "-in", public, "-pubin") == public.read_text()
    ours("pkey", "-in", key, "-outform", "DER", "-out", again)
    assert again.read_bytes() == der(key.read_text())
    assert ours("pkey", "-in", again, "-inform", "DER") == key.read_text()


@served(ALGORITHMS)
def test_a_key_goes_into_a_certificate_and_comes_out(ours, name, tmp_path):
    authority = ["-CA", ours.folder / "certificate.pem", "-CAkey", ours.folder / "key.pem"]
    subject = ["-new", "-subj", "/CN=alice", "-force_pubkey", STORED / f"{name}.pub"]
    ours("x509", *subject, *authority, "-out", tmp_path / "certificate")
    shown = ours("x509", "-in", tmp_path / "certificate", "-pubkey", "-text", "-noout")
    assert stored(name, "pub") in shown and f"{name} Public-Key:" in shown
    assert fleetkem("convert", tmp_path / "certificate", "--out", "-") == stored(name, "pub")


@served(SOME)
def test_der_public_keys_and_certificates_are_told_apart(ours, name, tmp_path):
    public, certificate = tmp_path / "public", tmp_path / "certificate"
    ours("pkey", "-in", STORED / f"{name}.key", "-pubout", "-outform", "DER", "-out", public)
    assert public.read_bytes() == der(stored(name, "pub"))
    assert ours("pkey", "-pubin", "-in", public) == stored(name, "pub")
    subject = ["-new", "-subj", "/CN=alice", "-force_pubkey", public]
    ours("x509", *subject, "-key", ours.folder / "key.pem", "-outform", "DER", "-out", certificate)
    assert ours("x509", "-in", certificate, "-pubkey", "-noout") == stored(name, "pub")


@served(SOME)
def test_a_key_under_openssls_passphrase(ours, name, tmp_path):
    locked = tmp_path / "locked"
    for form in "PEM", "DER":
        options = ["-v2", "aes-128-cbc", "-outform", form, "-passout", PASSPHRASE]
        ours("pkcs8", "-topk8", "-in", STORED / f"{name}.key", *options, "-out", locked)
        assert ours("pkey", "-in", locked, "-passin", PASSPHRASE) == stored(name, "key")
        # One time in 256 the padding holds, and OpenSSL then gives another cause.
        assert "Could not" in ours.refusal("pkey", "-in", locked, "-passin", "pass:wrong")


def test_a_wrong_passphrase_is_named(ours):
    """The stored file's salt is fixed, so its padding fails every time."""
    locked = STORED.parent / "formats/openssl-pbkdf2.key"
    assert "BEGIN PRIVATE KEY" in ours("pkey", "-in", locked, "-passin", "pass:stored")
    assert "decrypt" in ours.refusal("pkey", "-in", locked, "-passin", "pass:wrong")


@served(["Aigis-enc-2-SM3"])
def test_a_key_under_our_passphrase(ours, name, tmp_path):
    locked, line = tmp_path / "locked", tmp_path / "line"
    line.write_text(PASSPHRASE.removeprefix("pass:") + "\n")
    ours("pkey", "-in", STORED / f"{name}.key", "-aes256", "-passout", PASSPHRASE, "-out", locked)
    assert "BEGIN ENCRYPTED PRIVATE KEY" in locked.read_text()
    assert ours("pkey", "-in", locked, "-passin", PASSPHRASE) == stored(name, "key")
    assert fleetkem("pubkey", "--key", locked, "--passphrase-file", line) == stored(name, "pub")


def test_genpkey_encrypts_for_other_libraries(with_provider):
    generate = ["genpkey", "-algorithm", "ML-KEM-768", "-pass", PASSPHRASE]
    locked = with_provider["3.0"](*generate, "-aes-128-cbc").encode()
    key = serialization.load_pem_private_key(locked, PASSPHRASE.removeprefix("pass:").encode())
    assert len(key.public_key().public_bytes_raw()) == 1184
    assert "encrypted with AES-256-CBC, not" in with_provider["3.0"].refusal(*generate, "-sm4-cbc")


@served(SOME)
def test_text_shows_the_parts(ours, name):
    def parts(*options):
        title, text = ours("pkey", "-in", STORED / f"{name}.key", "-noout", *options).split("\n", 1)
        lines = text.replace(":\n    ", ":").splitlines()
        labelled = (line.split(":", 1) for line in lines)
        return title, {label: bytes.fromhex(it.replace(":", "")) for label, it in labelled}

    title, shown = parts("-text")
    key = Provider(ours.release).generate(name, seed=shown["seed"])
    expanded = {"dk": key["priv"]} if key["priv"] != key["seed"] else {}
    assert title == f"{name} Private-Key:"
    assert shown == {"seed": key["seed"], **expanded, "ek": key["pub"]}
    assert parts("-text_pub") == (f"{name} Public-Key:", {"ek": key["pub"]})


@pytest.mark.parametrize("form", ["seed-only", "priv-only", "seed-priv"])
def test_openssl_3_0_reads_3_5s_ml_kem_files(with_provider, stock, tmp_path, form):
    key, option = tmp_path / "key", ["-provparam", f"ml-kem.output_formats={form}"]
    stock["3.5"]("genpkey", "-algorithm", "ML-KEM-768", *option, "-out", key)
    for options in ["-pubout"], ["-text", "-noout"]:
        theirs = stock["3.5"]("pkey", "-in", key, *options)
        assert with_provider["3.0"]("pkey", "-in", key, *options) == theirs
    assert with_provider["3.0"]("pkey", "-in", key) == fleetkem("convert", key, "--out", "-")
    # With the provider, 3.5 still writes its own files, with their options.
    assert with_provider["3.5"]("pkey", "-in", key, *option) == key.read_text()


@pytest.mark.parametrize("name", [*ML_KEM, *SOME[1:]])
def test_pkeyutl_exchanges_with_the_command(with_provider, tmp_path, name):
    openssl, key, public = with_provider["3.5"], tmp_path / "key", tmp_path / "public"
    ciphertext, secret = tmp_path / "ciphertext", tmp_path / "secret"
    openssl("genpkey", "-algorithm", name, "-out", key, "-outpubkey", public)
    openssl("pkeyutl", "-encap", "-pubin", "-inkey", public, "-out", ciphertext, "-secret", secret)
    received = fleetkem("decaps", "--key", key, "--ct", ciphertext)
    assert bytes.fromhex(received) == secret.read_bytes()
    sent = fleetkem("encaps", "--force", "--pub", public, "--ct", ciphertext)
    openssl("pkeyutl", "-decap", "-inkey", key, "-in", ciphertext, "-secret", secret)
    assert bytes.fromhex(sent) == secret.read_bytes()


def test_damaged_files_are_refused(ours, provider, tmp_path):
    public, private = (der(stored("HQC-1-v5.1", it)) for it in ("pub", "key"))
    file = tmp_path / "file"
    file.write_bytes(public[:-1] + b"\xff")
    assert "Could not" in ours.refusal("pkey", "-pubin", "-in", file)
    # OpenSSL's tools drop a decoder's reason, which a program gets.
    with refused("invalid public key"):
        provider.decode(file.read_bytes())
    assert provider.decode(public) == provider.decode(private)
    for damaged in (
        b"",
        private[:3],
        private[:-1],
        b"\x30\x00\x00\x00",
        b"\x30\x82\xff\xff" + private,
    ):
        file.write_bytes(damaged)
        assert "Could not" in ours.refusal("pkey", "-in", file)


@pytest.mark.parametrize("extension, options", [("key", []), ("pub", ["-pubin"])])
def test_a_key_that_is_commented_out_is_never_read(ours, tmp_path, extension, options):
    old, new, file = stored("X-Wing", extension), stored("HQC-1-v5.1", extension), tmp_path / "file"
    for comment in textwrap.indent(old, "# "), textwrap.indent(old, "#"), "#" + old:
        file.write_text(comment)
        assert "Could not" in ours.refusal("pkey", *options, "-in", file)
        file.write_text(comment + new)
        assert ours("pkey", *options, "-in", file) == new


def test_text_that_begins_as_der_does_is_no_key(provider):
    """The digit 0 is also the tag of a SEQUENCE, so such text reaches the library's reader."""
    pem = stored("X-Wing", "key")
    for text in f"\n{pem}", f"\n# {pem}", der(pem).hex(), "a guessable seed of 32 letters":
        with refused():
            provider.decode(b"0" + bytes([len(text)]) + text.encode())


@pytest.mark.parametrize("algorithm", ["ED25519", "X25519", "RSA"])
def test_other_keys_are_left_to_openssl(ours, tmp_path, algorithm):
    small = ["-pkeyopt", "rsa_keygen_bits:512"] if algorithm == "RSA" else []
    pem = ours("genpkey", "-algorithm", algorithm, *small)
    (tmp_path / "key").write_bytes(der(pem))
    assert ours("pkey", "-in", tmp_path / "key") == pem
