"""python -m benchmarks.soul_gems COMMAND"""

from typing import Annotated
from unittest.mock import patch

import typer

from benchmarks.soul_gems import danger, rivals
from benchmarks.soul_gems.matches import Preset, duel, figures, level_player, play, rules_for, share
from engine.core.game import Level
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules import costs

Options = Annotated[list[str] | None, typer.Option("--option", help="key=value, over the preset's.")]

app = typer.Typer(add_completion=False)


def _show(found: dict[str, str]) -> None:
    print("\n".join(f"{name}: {figure}" for name, figure in found.items()))


@app.command()
def mirror(
    level: Level,
    preset: Preset = Preset.CAMPAIGN,
    option: Options = None,
    games: int = 100,
    seed: str = "final",
) -> None:
    """A level against itself."""
    rules, player = rules_for(preset, option or ()), level_player(level)
    _show(figures([play(rules, player, player, f"{seed} {number}") for number in range(games)]))


@app.command()
def rescue(games: int = 100, seed: str = "final") -> None:
    """`normal` against itself, were a strike to cost less, and not more, for whoever has lost more pieces."""
    usual = costs.strike_cost
    with patch.object(costs, "strike_cost", lambda mine, theirs, settings: usual(theirs, mine, settings)):
        mirror(Level.NORMAL, games=games, seed=seed)


@app.command()
def hoard(level: Level, turns: int = 6, floods: bool = False, games: int = 40, seed: str = "final") -> None:
    """How often a level beats a player who saves for some turns, behind three pawns, striking at its Gem."""
    rules = rules_for(Preset.CAMPAIGN)
    hoarder = rivals.hoarder(style_for(rules.settings), turns, True, 3, floods)
    _show({f"{level} wins": share(duel(rules, level_player(level), hoarder, seed, games), games)})


@app.command()
def stranger(games: int = 40, seed: str = "final") -> None:
    """How often `hard` wins a Campaign against a player that it was not trained against."""
    wins = duel(rules_for(Preset.CAMPAIGN), level_player(Level.HARD), rivals.stranger, seed, games)
    _show({"hard wins": share(wins, games)})


@app.command()
def search(
    preset: Preset = Preset.CAMPAIGN, option: Options = None, positions: int = 2000, seed: str = "final"
) -> None:
    """The search for assaults on a King, against an exhaustive one."""
    _show(danger.accuracy(rules_for(preset, option or ()), positions, seed))


@app.command()
def panel(preset: Preset = Preset.CAMPAIGN, games: int = 40, seed: str = "final") -> None:
    """The CPU time of a panel's danger."""
    _show(danger.panel_time(rules_for(preset), games, seed))


app()
