"""As a validator: python set_weights.py PAYLOAD.json WALLET/HOTKEY NODE_URL"""

import json
import sys
from pathlib import Path

import bittensor

payload, wallet, network = sys.argv[1:]
bittensor.set_weights(wallet=wallet, network=network, **json.loads(Path(payload).read_text()))
