"""python -m tools.soul_gems COMMAND. Each prints the next version of one of the players' data files."""

from typing import Annotated

import msgspec
import typer

from benchmarks.soul_gems.matches import Preset, rules_for
from engine.soul_gems.players.hard.network import trained
from engine.soul_gems.players.styles import style_for
from tools.soul_gems import ambush, training, tuning

app = typer.Typer(add_completion=False)


@app.command()
def tune(
    preset: Preset = Preset.CAMPAIGN,
    matches: int = 2000,
    rounds: int = 1,
    hold: Annotated[list[str] | None, typer.Option(help="A weight or situation to leave.")] = None,
    seed: str = "tune",
) -> None:
    """Improve `normal`, starting from its present style (players/styles.toml)."""
    rules = rules_for(preset)
    style = style_for(rules.settings)
    for number in range(rounds):
        style = tuning.tune(rules, style, matches, f"{seed} {number}", hold or [])
    print(tuning.as_toml(preset, style))


@app.command()
def train(rounds: int = 12, matches: int = 300, units: int = 0, seed: str = "train") -> None:
    """Improve the network by which `hard` judges a position (players/hard/network.json)."""
    print(msgspec.json.encode(training.train(trained(), rounds, matches, units, seed)).decode())


@app.command()
def fit(games: int = 3000, seed: str = "fit") -> None:
    """Fit the weights by which `hard` judges a position in Ambush (players/hard/ambush/weights.toml)."""
    print(ambush.fit(rules_for(Preset.AMBUSH), games, seed))


app()
