"""Taps for a turn, beside the first release. A menu costs one tap to open, and one for each pick.

python -m benchmarks taps [MATCHES]
"""

from statistics import median

from benchmarks.first_release import COMMIT, ROOT, tap_out, trees
from engine.registry import GAMES


def main(matches: float = 10) -> None:
    with trees() as both:
        for game in GAMES:
            taps = {name: tap_out(tree, game, matches)["taps"] for name, tree in both.items()}
            if game == "soul-gems":
                # Its recommended options make turns of another kind, with more done in each.
                taps["now, with the release's options"] = tap_out(ROOT, game, matches, "defaults")["taps"]
            for name, each in taps.items():
                ratio, mean = median(each) / median(taps[COMMIT]), sum(each) / len(each)
                figures = f"median {median(each):g} ({ratio:.2f}), mean {mean:.1f}, most {max(each)}"
                print(f"{game}, {name}: {figures}, in {len(each)} turns", flush=True)
