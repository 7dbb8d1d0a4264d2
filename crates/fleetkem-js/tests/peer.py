"""The Python package's side of peers.test.js: answers each case on standard input."""

import json
import sys

import fleetkem


def answer(case):
    key = fleetkem.load_private_key(case["private"])
    secret, ciphertext = fleetkem.load_public_key(case["public"]).encapsulate()
    reply = {
        "private": key.private_bytes(fleetkem.Encoding.PEM).decode(),
        "fingerprint": key.public_key().fingerprint(),
        "expanded": key.private_bytes_raw().hex(),
        "opened": [key.decapsulate(bytes.fromhex(it)).hex() for it in case["ciphertexts"]],
        "ciphertext": ciphertext.hex(),
        "secret": secret.hex(),
    }
    if "message" in case:
        text = key.decrypt(bytes.fromhex(case["message"]), info=b"there")
        back = key.public_key().encrypt(text, aad=b"back", kdf="SHAKE256", psk=text, psk_id=b"id")
        reply["message"] = back.hex()
    return reply


names = [algorithm.name for algorithm in fleetkem.algorithms()]
json.dump({"names": names, "replies": [answer(case) for case in json.load(sys.stdin)]}, sys.stdout)
