"""Answers the questions on stdin with the Bittensor packages of PyPI, offline."""

import json
import sys
import time

import bittensor
import bittensor_core as core
import bittensor_wallet


def unhex(text: str) -> bytes:
    return bytes.fromhex(text.removeprefix("0x"))


def key_file(text: str) -> list[str]:
    readers = [core, bittensor_wallet.keyfile]
    return [it.deserialize_keypair_from_keyfile_data(text.encode()).ss58_address for it in readers]


def new_locked_key(password: str) -> dict:
    key = core.Keypair.create_from_mnemonic(core.Keypair.generate_mnemonic())
    plain = bytes(core.serialized_keypair_to_keyfile_data(key))
    locked = bittensor_wallet.keyfile.encrypt_keyfile_data(plain, password)
    return {"file": bytes(locked).hex(), "address": key.ss58_address}


def decrypt(ciphertext: str, round: int, signature: str) -> str:
    sealed = unhex(ciphertext)
    # The SDK's envelope, in SCALE.
    wrapped = (4 * len(sealed) + 1).to_bytes(2, "little") + sealed + round.to_bytes(8, "little")
    return bytes(core.decrypt_with_signature(wrapped, signature[2:])).hex()


def encrypt(plaintext: str, round: int) -> str:
    sealed, _ = core.encrypt_at_round(unhex(plaintext), round)
    return bytes(core.inner_ciphertext(sealed)).hex()


def reveal(schedule: dict) -> dict:
    now = time.time()
    _, round = core.get_encrypted_commit_v2(
        [1], [1], 0,
        schedule["lastEpochBlock"], schedule["pendingEpochAt"], 5, schedule["tempo"],
        schedule["blocksSinceLastStep"], schedule["head"], schedule["revealPeriodEpochs"],
        12.0, bytes(32),
    )  # fmt: skip
    return {"round": round, "from": now, "to": time.time()}


def sign_request(seed: str, request: dict, body: str) -> dict[str, str]:
    key = core.Keypair.create_from_seed(unhex(seed))
    return bittensor.http_auth.sign(key, body=unhex(body), **request)


ASKABLE = [key_file, new_locked_key, decrypt, encrypt, reveal, sign_request]
QUESTIONS = {function.__name__: function for function in ASKABLE}
print(json.dumps([QUESTIONS[name](*args) for name, *args in json.load(sys.stdin)]))
