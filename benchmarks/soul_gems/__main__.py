"""python -m benchmarks.soul_gems COMMAND. `tune` and `fit` print the players' data files."""

from itertools import product
from typing import Annotated

import typer

from benchmarks.soul_gems import fitting, rivals, tuning
from benchmarks.soul_gems.matches import duel, figures, play, rules_for, self_play, share, styled
from engine import recommended
from engine.soul_gems.players.hard import hard
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules import SoulGems

COMBINATIONS = [f"{new}-{limit}" for new, limit in product(("act", "wait", "rest"), ("any", "3", "2", "1"))]
Keys = Annotated[
    list[str] | None, typer.Argument(help="Combinations such as wait-3; all of them by default.")
]

app = typer.Typer(add_completion=False)


def _rules(key: str, attacks: str = "until-hit") -> SoulGems:
    if key not in COMBINATIONS:
        raise typer.BadParameter(f"{key} is not one of {', '.join(COMBINATIONS)}.")
    new, limit = key.split("-")
    return rules_for({"new-pieces": new, "summons": limit, "attacks": attacks})


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


@app.command()
def tune(keys: Keys = None, pairs: int = 100, seed: str = "tune") -> None:
    """Rebuild `normal` for each combination."""
    for key in keys or COMBINATIONS:
        print(tuning.as_toml(key, tuning.rebuild(_rules(key), pairs, seed)), flush=True)


@app.command()
def fit(games: int = 500, seed: str = "fit") -> None:
    """Fit `hard`'s weights for matches in which new pieces wait."""
    print(f"[wait]\n{fitting.fit(rules_for(recommended('soul-gems')), games, seed)}")


@app.command()
def options(keys: Keys = None, games: int = 100, attacks: str = "until-hit", seed: str = "final") -> None:
    """`normal` against itself, and against a player who never breaks a Gem."""
    for key in keys or COMBINATIONS:
        rules = _rules(key, attacks)
        style = style_for(rules.variant)
        gentle = duel(rules, rivals.never_breaks(style), styled(style), f"gentle {seed}", games)
        _row(key, *self_play(rules, styled(style), seed, games).values(), share(gentle, games))


@app.command()
def hoard(keys: Keys = None, games: int = 100, trials: int = 8, seed: str = "final") -> None:
    """Find the best hoarder against `normal`, then measure it on other dice."""
    for key in keys or COMBINATIONS:
        rules = _rules(key)
        style = style_for(rules.variant)
        habits = rivals.best_hoarder(rules, style, "hoarders", trials)
        wins = duel(rules, rivals.hoarder(style, *habits), styled(style), seed, games)
        _row(key, str(habits), share(wins, games))


@app.command("hard")
def hard_against_itself(games: int = 40, seed: str = "final") -> None:
    """Under the recommended options."""
    rules = rules_for(recommended("soul-gems"))
    results = [play(rules, hard, hard, f"{seed} {number}") for number in range(games)]
    _row("hard", *figures(results).values())


app()
