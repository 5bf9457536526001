"""`python -m tests.faults [FAULTS]` plays campaigns until it has met so many faults."""

import logging
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.faults.campaign import play

TURNS = 2

logging.getLogger("waitress").setLevel(logging.ERROR)
wanted, met, seed = int(sys.argv[1]) if sys.argv[1:] else 1000, Counter(), 0
while met.total() < wanted:
    seed += 1
    with TemporaryDirectory() as folder:
        met += play(Path(folder), seed, TURNS)
    print(f"seed {seed}: sound; {met.total()} faults so far", flush=True)
for fault, count in met.most_common():
    print(f"{count:5}  {fault}")
