"""The `longtable` command."""

import typer

from bot.cli import simulate

app = typer.Typer(help="Slow tabletop matches in Discord.", no_args_is_help=True, add_completion=False)
app.command()(simulate.simulate)


@app.callback()
def _root() -> None:
    pass


def main() -> None:
    app()
