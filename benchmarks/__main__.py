"""python -m benchmarks [NAME [ARGUMENT ...]]"""

import subprocess
import sys
from importlib import import_module

BENCHMARKS = (
    "pictures",
    "rules",
    "growth",
    "crash",
    "load",
    "taps",
    "phone",
    "pairing",
    "round_start",
    "packs",
)

if len(sys.argv) == 1:
    for name in BENCHMARKS:
        print(f"\n== {name}", flush=True)
        # Each has a process of its own, so that one's caches and memory do not colour the next.
        subprocess.run([sys.executable, "-m", "benchmarks", name], check=True)
elif sys.argv[1] in BENCHMARKS:
    arguments = (float(each) if each.replace(".", "", 1).isdigit() else each for each in sys.argv[2:])
    import_module(f"benchmarks.{sys.argv[1]}").main(*arguments)
else:
    sys.exit(f"There is no benchmark {sys.argv[1]!r}; choose from {', '.join(BENCHMARKS)}.")
