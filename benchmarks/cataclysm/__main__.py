"""python -m benchmarks.cataclysm RUN [--matches N] [--seed S]"""

from argparse import ArgumentParser

from benchmarks.cataclysm import builds, danger, days, ground, storm
from engine.cataclysm.content.loading import load_content

RUNS = {
    "ground": (ground.use, 100),
    "blind": (ground.ignoring, 300),
    "answers": (ground.answering, 400),
    "builds": (builds.listed, 2000),
    "storm": (storm.reaching, 1000),
    "flee": (storm.fleeing, 60),
    "danger": (danger.compare, 300),
    "days": (days.days, 100),
}
"""Each with its usual number of matches."""

if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m benchmarks.cataclysm")
    parser.add_argument("run", choices=RUNS)
    parser.add_argument("--matches", type=int)
    parser.add_argument("--seed", default="final")
    arguments = parser.parse_args()
    run, usual = RUNS[arguments.run]
    for line in run(load_content(), arguments.seed, arguments.matches or usual):
        print(line, flush=True)
