"""python -m benchmarks.soul_gems COMMAND. `tune` and `fit` print the players' data files."""

from itertools import product
from typing import Annotated

import typer

from benchmarks.soul_gems import fitting, rivals, tuning
from benchmarks.soul_gems.matches import Player, duel, rules_for, self_play, share, styled
from engine import recommended
from engine.play.players import PLAYERS, advise
from engine.registry import edition
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.styles import style_for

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


def _level(name: str) -> Player:
    level = next((each for each in PLAYERS if each == name), None)
    if level is None:
        raise typer.BadParameter(f"There is no level {name!r}; choose from {', '.join(PLAYERS)}.")
    return lambda rules, state, rng: advise(
        edition("soul-gems", rules.options), level, state.seat, state, rng
    )


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


@app.command()
def tune(
    keys: Keys = None,
    matches: int = 2000,
    rounds: int = 1,
    hold: Annotated[list[str] | None, typer.Option(help="A weight or situation to leave.")] = None,
    seed: str = "tune",
) -> None:
    """Improve `normal` for each combination, starting from its present style."""
    for key in keys or COMBINATIONS:
        rules = _rules(key)
        style = style_for(rules.settings)
        for number in range(rounds):
            style = tuning.tune(rules, style, matches, f"{seed} {number}", hold or [])
        print(tuning.as_toml(key, style), flush=True)


@app.command()
def fit(games: int = 3000, seed: str = "fit") -> None:
    """Fit `hard`'s weights for matches in which new pieces wait."""
    print(f"[wait]\n{fitting.fit(rules_for(recommended('soul-gems')), games, seed)}")


@app.command()
def options(keys: Keys = None, games: int = 100, attacks: str = "until-hit", seed: str = "final") -> None:
    """`normal` against itself, and against a player who never breaks a Gem."""
    for key in keys or COMBINATIONS:
        rules = _rules(key, attacks)
        style = style_for(rules.settings)
        gentle = duel(rules, rivals.never_breaks(style), styled(style), f"gentle {seed}", games)
        _row(key, *self_play(rules, styled(style), seed, games).values(), share(gentle, games))


@app.command()
def hoard(keys: Keys = None, games: int = 100, trials: int = 8, seed: str = "final") -> None:
    """Find the best hoarder against `normal`, then measure it on other dice."""
    for key in keys or COMBINATIONS:
        rules = _rules(key)
        style = style_for(rules.settings)
        habits = rivals.best_hoarder(rules, style, "hoarders", trials)
        wins = duel(rules, rivals.hoarder(style, *habits), styled(style), seed, games)
        _row(key, str(habits), share(wins, games))


@app.command()
def mirror(level: str, key: str = "", games: int = 40, seed: str = "final") -> None:
    """A level, or `search`, against itself; under the recommended options unless a combination is named."""
    rules = _rules(key) if key else rules_for(recommended("soul-gems"))
    _row(level, *self_play(rules, _level(level), seed, games).values())


@app.command()
def rival(
    level: str,
    turns: int,
    strikes: bool = True,
    shelter: int = 3,
    floods: bool = True,
    games: int = 40,
    seed: str = "final",
) -> None:
    """How often one hoarder beats a level, or `search`, under the recommended options."""
    rules = rules_for(recommended("soul-gems"))
    hoarder = rivals.hoarder(style_for(rules.settings), turns, strikes, shelter, floods)
    _row(level, share(duel(rules, hoarder, _level(level), seed, games), games))


app()
