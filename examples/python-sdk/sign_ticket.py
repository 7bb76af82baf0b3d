"""As a miner: python sign_ticket.py FOLDER SUBNET_NAME NETUID WALLET/HOTKEY > FOLDER.ticket.json"""

import hashlib
import json
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import bittensor

NEVER_SOURCE = [".git", "node_modules", "__pycache__", ".DS_Store", "._*"]


def canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def source_hash(folder: Path) -> str:
    if (folder / ".dockerignore").exists():
        sys.exit("This script does not read .dockerignore. Use: tallyproof ledger sign")
    paths = [
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_file()
        and not any(
            fnmatchcase(part, name)
            for part in path.relative_to(folder).parts
            for name in NEVER_SOURCE
        )
    ]
    rows = [
        {
            "path": path,
            "executable": bool((folder / path).stat().st_mode & 0o100),
            "sha256": hashlib.sha256((folder / path).read_bytes()).hexdigest(),
        }
        # In JavaScript's order, which is that of UTF-16.
        for path in sorted(paths, key=lambda path: path.encode("utf-16-be"))
    ]
    return hashlib.sha256(canonical(rows)).hexdigest()


def sign_ticket(folder: Path, subnet: str, netuid: int, wallet: bittensor.Wallet) -> dict:
    claim = {
        "subnet": {"name": subnet, "netuid": netuid},
        "hotkey": wallet.hotkey.ss58_address,
        "name": folder.resolve().name[:32],
        "sourceHash": source_hash(folder),
    }
    signature = wallet.hotkey.sign(b"tallyproof/submission/1:" + canonical(claim))
    header = {"format": "tallyproof/ticket", "formatVersion": 1}
    return {**header, "claim": claim, "signature": bytes(signature).hex()}


if __name__ == "__main__":
    folder, subnet, netuid, wallet = sys.argv[1:]
    print(json.dumps(sign_ticket(Path(folder), subnet, int(netuid), bittensor.Wallet(wallet))))
