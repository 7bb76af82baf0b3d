"""As a keeper or auditor: python export_chain.py NODE_URL NETUID [SEED_BLOCK...] > chain.json"""

import json
import sys

import bittensor

subtensor = bittensor.Subtensor(sys.argv[1])
netuid, *wanted = map(int, sys.argv[2:])
final = subtensor.finalized_block
graph = subtensor.at(final).read("metagraph", netuid=netuid)
blocks = [subtensor.block_info(number) for number in sorted({final, *wanted}) if number <= final]
uids = zip(graph["hotkeys"], graph["coldkeys"], graph["block_at_registration"])
export = {
    "format": "tallyproof/chain",
    "formatVersion": 1,
    "netuid": netuid,
    "owner": {"hotkey": graph["owner_hotkey"], "coldkey": graph["owner_coldkey"]},
    "neurons": [{"hotkey": hot, "coldkey": cold, "registeredAt": at} for hot, cold, at in uids],
    "blocks": [{"number": b.number, "hash": b.hash, "time": b.timestamp.isoformat()} for b in blocks],
}
print(json.dumps(export))
