"""Just enough of libcrypto's EVP interface, through ctypes."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint, c_ulong, c_void_p
from functools import cache

import pytest
from setting import PREFIXES

PUBLIC, KEY_PAIR = 0x86, 0x87
TEXT, BYTES = 4, 5
RETURN_POINTERS = """OSSL_LIB_CTX_new OSSL_PROVIDER_load EVP_PKEY_CTX_new_from_name EVP_PKEY_CTX_dup
    EVP_PKEY_CTX_new_from_pkey EVP_PKEY_dup OSSL_DECODER_CTX_new_for_pkey"""


class Refused(Exception):
    """A call failed. The message is OpenSSL's error queue."""


def refused(reason=None):
    return pytest.raises(Refused, match=reason)


class Param(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p),
        ("kind", c_uint),
        ("data", c_char_p),
        ("size", c_size_t),
        ("returned_size", c_size_t),
    ]


def params(values):
    def param(name, value):
        kind, data = (TEXT, value.encode()) if isinstance(value, str) else (BYTES, value)
        return Param(name.encode(), kind, data, len(data), 0)

    return (Param * (len(values) + 1))(*(param(*item) for item in values.items()))


@cache
class Provider:
    """One provider, alone in a library context of one OpenSSL release."""

    def __init__(self, release, name="fleetkem"):
        file = f"libcrypto.so.{release[0]}"
        self.lib = ctypes.CDLL(file if release == "3.0" else str(PREFIXES[release] / "lib" / file))
        assert f"{self.lib.OPENSSL_version_major()}.{self.lib.OPENSSL_version_minor()}" == release
        for function in RETURN_POINTERS.split():
            getattr(self.lib, function).restype = POINTER(c_int)
        self.lib.ERR_get_error_all.restype = c_ulong
        self.lib.ERR_reason_error_string.restype = c_char_p
        self.library = self.call("OSSL_LIB_CTX_new")
        self.call("OSSL_PROVIDER_load", self.library, name.encode())

    def call(self, function, *arguments):
        result = getattr(self.lib, function)(*arguments)
        if not result or (isinstance(result, int) and result < 0):
            raise Refused("; ".join(self.errors()))
        return result

    def errors(self):
        detail = c_char_p()
        while code := self.lib.ERR_get_error_all(None, None, None, byref(detail), None):
            reason = self.lib.ERR_reason_error_string(c_ulong(code)) or b""
            yield f"{reason.decode()}: {detail.value.decode()}"

    def context(self, name, init):
        context = self.call("EVP_PKEY_CTX_new_from_name", self.library, name.encode(), None)
        self.call(init, context)
        return context

    def generator(self, name, init="EVP_PKEY_keygen_init", **values):
        context = self.context(name, init)
        self.call("EVP_PKEY_CTX_set_params", context, params(values))

        def generate():
            key = c_void_p()
            self.call("EVP_PKEY_generate", context, byref(key))
            return Key(self, key)

        return generate

    def generate(self, name, **values):
        return self.generator(name, **values)()

    def empty_key(self, name):
        return self.generator(name, "EVP_PKEY_paramgen_init")()

    def load(self, name, selection=KEY_PAIR, **values):
        key, context = c_void_p(), self.context(name, "EVP_PKEY_fromdata_init")
        self.call("EVP_PKEY_fromdata", context, byref(key), selection, params(values))
        return Key(self, key)

    def decode(self, der):
        key = c_void_p()
        wanted = byref(key), b"DER", None, None, 0, self.library, None
        decoder = self.call("OSSL_DECODER_CTX_new_for_pkey", *wanted)
        self.call(
            "OSSL_DECODER_from_data", decoder, byref(c_char_p(der)), byref(c_size_t(len(der)))
        )
        return Key(self, key)


class Key:
    def __init__(self, provider, pointer):
        self.provider, self.call, self.pointer = provider, provider.call, pointer

    def __eq__(self, other):
        return self.provider.lib.EVP_PKEY_eq(self.pointer, other.pointer) == 1

    def __getitem__(self, name):
        size, get = c_size_t(), "EVP_PKEY_get_octet_string_param"
        self.call(get, self.pointer, name.encode(), None, c_size_t(), byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        self.call(get, self.pointer, name.encode(), buffer, size, byref(size))
        return buffer.raw

    def set_share(self, share):
        self.call("EVP_PKEY_set1_encoded_public_key", self.pointer, share, c_size_t(len(share)))

    def export(self, selection):
        values = POINTER(Param)()
        self.call("EVP_PKEY_todata", self.pointer, selection, byref(values))
        parts = {}
        while (param := values[len(parts)]).name:
            data = c_void_p.from_buffer(param, Param.data.offset)
            parts[param.name.decode()] = ctypes.string_at(data, param.size)
        return parts

    def context(self, operation=None, **values):
        context = self.call("EVP_PKEY_CTX_new_from_pkey", self.provider.library, self.pointer, None)
        if operation:
            self.call(f"EVP_PKEY_{operation}_init", context, params(values))
        return context

    def encapsulate(self, context=None, **values):
        context = context or self.context("encapsulate", **values)
        sizes = c_size_t(), c_size_t()
        self.call("EVP_PKEY_encapsulate", context, None, byref(sizes[0]), None, byref(sizes[1]))
        ciphertext, secret = (ctypes.create_string_buffer(size.value) for size in sizes)
        outputs = ciphertext, byref(sizes[0]), secret, byref(sizes[1])
        self.call("EVP_PKEY_encapsulate", context, *outputs)
        return ciphertext.raw, secret.raw

    def decapsulate(self, ciphertext):
        context, size = self.context("decapsulate"), c_size_t()
        given = ciphertext, c_size_t(len(ciphertext))
        self.call("EVP_PKEY_decapsulate", context, None, byref(size), *given)
        secret = ctypes.create_string_buffer(size.value)
        self.call("EVP_PKEY_decapsulate", context, secret, byref(size), *given)
        return secret.raw
