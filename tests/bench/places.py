"""Where the benchmark finds its sources and keeps what it makes."""

import os
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SETUP = ROOT / "tests" / "setup"

_USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = _USER_CACHE.absolute() / "kvutils" / "bench"
INPUTS = CACHE / "inputs"
PEERS = CACHE / "peers"
RESULTS = CACHE / "results.json"
