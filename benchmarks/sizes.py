"""Bytes uploaded for a whole match, and stored once it is over, beside the first release.

python -m benchmarks sizes [MATCHES]
"""

from benchmarks.first_release import tap_out, trees
from engine.registry import GAMES


def main(matches: float = 3) -> None:
    with trees() as both:
        for game in GAMES:
            for name, tree in both.items():
                found = tap_out(tree, game, matches, "pictures")
                uploaded, stored = found["uploaded"] / matches / 1e6, found["stored"] / matches / 1e3
                print(f"{game}, {name}: {uploaded:.1f} MB uploaded, {stored:.0f} KB stored", flush=True)
