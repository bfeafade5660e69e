"""The `longtable` command. Each part imports discord.py only as it runs, so the quick ones stay quick."""

import typer

from bot.cli import deck, hosting, pack, review, simulate, verify

app = typer.Typer(
    help="Slow tabletop matches in Discord.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's local variables could hold the token or a hand.
    pretty_exceptions_enable=False,
)
_FOR_HOSTS = (hosting.run, hosting.demo, hosting.doctor, hosting.backup)
for command in (*_FOR_HOSTS, simulate.simulate, verify.verify, review.review):
    app.command()(command)
app.add_typer(deck.app, name="deck")
app.add_typer(pack.app, name="pack")


def main() -> None:
    app()
