"""Taps for a turn, beside the first release. A menu costs one tap to open, and one for each pick.

python -m benchmarks taps [MATCHES]
"""

import json
from statistics import median

from benchmarks.first_release import COMMIT, ROOT, run_in, trees
from engine.registry import GAMES


def main(matches: float = 10) -> None:
    script = str(ROOT / "benchmarks" / "tapping.py")
    with trees() as both:
        for game in GAMES:
            taps = {
                name: json.loads(run_in(tree, script, game, f"{matches:.0f}"))["taps"]
                for name, tree in both.items()
            }
            figures = (
                f"{name}: median {median(each):g}, most {max(each)}, {len(each)} turns"
                for name, each in taps.items()
            )
            print(
                f"{game}: {'; '.join(figures)}; ratio {median(taps['now']) / median(taps[COMMIT]):.2f}",
                flush=True,
            )
