"""Taps for a turn, beside the first release. A menu costs one tap to open, and one for each pick.

python -m benchmarks taps [MATCHES]
"""

from statistics import median

from benchmarks.first_release import COMMIT, tap_out, trees
from engine.registry import GAMES


def main(matches: float = 10) -> None:
    with trees() as both:
        for game in GAMES:
            taps = {name: tap_out(tree, game, matches)["taps"] for name, tree in both.items()}
            for name, each in taps.items():
                print(
                    f"{game}, {name}: median {median(each):g}, mean {sum(each) / len(each):.1f}, most "
                    f"{max(each)}, in {len(each)} turns"
                )
            print(f"{game}: ratio of medians {median(taps['now']) / median(taps[COMMIT]):.2f}", flush=True)
