"""python -m benchmarks.whisperer COMMAND: see docs/balance/whisperer.md."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median, quantiles
from typing import Annotated, Literal

import typer

from benchmarks.whisperer import field, turns
from benchmarks.whisperer.field import CONTENT, figure, name, series, stored
from engine import Match
from engine.core.game import Level
from engine.play.simulation import play_out
from engine.whisperer.content.decks import deck_elements, encode_deck
from engine.whisperer.rules.lethal import MOST_TRIALS

_WORST_LISTED = 12
_Decks = Literal["starters", "champions"]

app = typer.Typer(no_args_is_help=True, add_completion=False)


@app.command()
def table(decks: _Decks, matches: int = 200, level: Level = Level.NORMAL, seed: str = "report") -> None:
    """A round robin, with this many matches for each pair."""
    playing = stored(decks)
    won = field.round_robin(playing, seed, matches, level)
    for deck, row in zip(playing, won, strict=True):
        print(f"{name(deck)}: {figure(sum(row), matches * (len(playing) - 1))}")
    most, one, other = max(
        (wins, one, other) for one, row in enumerate(won) for other, wins in enumerate(row)
    )
    print(f"Most lopsided: {name(playing[one])} over {name(playing[other])}, {figure(most, matches)}")
    print("Main elements:", ", ".join(sorted({next(iter(deck_elements(CONTENT, deck))) for deck in playing})))


@app.command()
def versus(
    decks: Annotated[list[str], typer.Argument(help="Share codes, or champions, challengers or homes.")],
    against: _Decks = "champions",
    matches: int = 800,
    level: Level = Level.NORMAL,
    seed: str = "report",
) -> None:
    """How each deck fares against the champions or the starters."""
    playing = stored(decks[0]) if decks[0] in field.KINDS else field.decoded(decks)
    opponents, total = stored(against), 0
    for place, deck in enumerate(playing):
        won = series(deck, opponents, f"{seed}:{place}", matches, level)
        total += won
        print(f"{name(deck)}: {figure(won, matches)}", flush=True)
    print(f"Together: {figure(total, matches * len(playing))}")


@app.command()
def first(
    decks: _Decks,
    matches: int = 1000,
    level: Level = Level.NORMAL,
    seed: str = "report",
    second: Literal["echo", "plain"] = "echo",
) -> None:
    """Between decks drawn at random: how often going first wins, and each deck against the others."""
    playing, firsts, rounds = stored(decks), [], []
    fates: dict[str, list[bool]] = {encode_deck(CONTENT, deck): [] for deck in playing}
    for number in range(matches):
        plan = replace(field.drawn_plan(playing, seed, number, level), options={"second": second})
        played = play_out(plan, number)
        rounds.append(played.rounds)
        for winner in played.outcome.winners:
            firsts.append(winner == field.first_seat(played))
            for seat, owner in enumerate(played.owners) if len(set(plan.picks)) > 1 else ():
                fates[plan.picks[owner]].append(seat == winner)
    for deck, won in zip(playing, fates.values(), strict=True):
        print(f"{name(deck)}: {figure(sum(won), len(won)) if won else 'not drawn'}")
    print(f"Going first: {figure(sum(firsts), len(firsts))}")
    print(f"{matches - len(firsts)} drawn; median {median(rounds):g} turns a seat")


def _matches(count: int, seed: str, level: Level) -> Iterator[list[Match]]:
    decks = [*stored("starters"), *stored("champions")]
    return (turns.positions(decks, seed, number, level) for number in range(count))


@app.command()
def danger(matches: int = 200, level: Level = Level.NORMAL, seed: str = "report") -> None:
    """Compare the danger shown at the end of each turn with what then happened."""
    told = [each for match in _matches(matches, seed, level) for each in turns.warnings(match)]
    ceilings = [each for each in told if each.danger.is_ceiling]
    bare = [each for each in ceilings if not each.played_cards]
    defeats = [each for each in told if each.lost >= each.danger.life]
    lethal = [each for each in told if each.danger.is_lethal]
    maybe = [each for each in told if each.danger.may_be_lethal and not each.danger.is_lethal]
    shares = {
        "Figures given as a ceiling": [each.danger.is_ceiling for each in told],
        "Exceeded, where no card was played": [each.lost > each.danger.taken for each in bare],
        "Exceeded, replayed with no hand": [each.lost_without_hand > each.danger.taken for each in ceilings],
        "Defeats after an alarm": [each.danger.may_be_lethal for each in defeats],
        "Lethal on the table, and then lost": [each.lost >= each.danger.life for each in lethal],
        "Lethal with the right hand, and then lost": [each.lost >= each.danger.life for each in maybe],
        "Turns with an alarm": [each.danger.may_be_lethal for each in told],
    }
    for title, cases in shares.items():
        print(f"{title}: {sum(cases)} of {len(cases)}")
    centiles = quantiles([1000 * each.seconds for each in told], n=100)
    print(f"CPU: median {centiles[49]:.1f} ms, 99th percentile {centiles[98]:.1f} ms")


@app.command()
def wins(
    matches: int = 200, level: Level = Level.NORMAL, seed: str = "report", trials: int = 3 * MOST_TRIALS
) -> None:
    """Search each turn for a certain win, far longer than players do, and count those missed."""
    turned = [each for match in _matches(matches, seed, level) for each in turns.certain_wins(match, trials)]
    taken = [won for verdict, won in turned if verdict.line]
    unsettled = sum(not verdict.settled for verdict, _ in turned)
    print(f"Missed {taken.count(False)} of {len(taken)} certain wins, in {len(turned)} turns")
    print(f"The longer search gave up on {unsettled} turns")


@app.command()
def cards(matches: int = 640, seed: str = "cards") -> None:
    """Play every stored deck against the champions, and list the cards whose best deck does worst."""
    champions, best = stored("champions"), {card.id: 0 for card in CONTENT.cards}
    for kind in field.KINDS:
        for place, deck in enumerate(stored(kind)):
            won = series(deck, champions, f"{seed}:{encode_deck(CONTENT, deck)}", matches, Level.NORMAL)
            best |= {card: max(best[card], won) for card in deck}
            print(f"{kind} {place + 1}, {name(deck)}: {figure(won, matches)}", flush=True)
    for card in sorted(best, key=best.__getitem__)[:_WORST_LISTED]:
        print(f"{CONTENT.by_id[card].name}: {figure(best[card], matches)}")


app()
