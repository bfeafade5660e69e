"""The load benchmark on the first release and then on today's code, in one run.

python -m benchmarks cpu [PRESSES_A_SECOND [SECONDS]]
"""

import re

from benchmarks.first_release import COMMIT, run_in, trees


def main(rate: float = 20, duration: float = 60) -> None:
    shares = {}
    with trees() as both:
        for name, tree in both.items():
            said = run_in(tree, "-m", "benchmarks", "load", str(rate), str(duration))
            shares[name] = int(re.findall(r"using (\d+)% of a core", said)[0])
            print(f"{name}:\n{said}", flush=True)
    print(f"ratio of CPU: {shares['now'] / shares[COMMIT]:.2f}")
