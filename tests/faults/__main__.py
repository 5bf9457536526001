"""`python -m tests.faults [FAULTS [FIRST_SEED]]` plays campaigns until it has met so many."""

import logging
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.faults.campaign import play
from tests.support.shortcuts import calm_the_collector, shortcuts

TURNS = 2

logging.disable(logging.WARNING)
calm_the_collector()
wanted = int(sys.argv[1]) if sys.argv[1:] else 3000
seed = int(sys.argv[2]) if sys.argv[2:] else 1
met = Counter()
with shortcuts():
    while met.total() < wanted:
        with TemporaryDirectory() as folder:
            met += play(Path(folder), seed, TURNS)
        print(f"seed {seed}: sound; {met.total()} faults so far", flush=True)
        seed += 1
for fault, count in met.most_common():
    print(f"{count:5}  {fault}")
print(f"{time.process_time():.0f} CPU seconds")
