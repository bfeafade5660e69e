"""`make docs`: writes docs/games/ and the vocabulary of packs, and draws docs/pictures/."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

import images
from bot.tournament import Format, Points, Result, next_round
from bot.tournament.picture import league_picture
from engine import Match
from engine.core.game import Card, Game
from engine.core.packs.vocabulary import vocabulary
from engine.play.simulation import play_as
from engine.registry import all_games

DOCS = Path(__file__).parent
SCENES = {"soul-gems": ("normal", 22, 22), "whisperer": ("normal", 3, 15), "cataclysm": ("normal", 1, 25)}
"""For each game's picture: who plays, the seed and the turn."""


def page(game: Game) -> str:
    title, _, guide = game.guide(game.content()).partition("\n")
    parts = [
        "<!-- Made by `make docs` from the game's guide.md and data. Edit those instead. -->",
        title,
        f'<img src="../pictures/{game.id}.png" width="400" alt="A match of {game.name}">',
        guide.strip(),
    ]
    by_section: defaultdict[str, list[Card]] = defaultdict(list)
    for card in game.cards(game.content()):
        by_section[card.section].append(card)
    if by_section:
        parts.append("## Card list")
    for section, cards in by_section.items():
        rows = (f"| **{card.name}** | {_cell(card.facts)} | {_cell(card.text)} |" for card in cards)
        parts += [f"### {section}", "\n".join(("| name | kind | text |", "|---|---|---|", *rows))]
    return "\n\n".join(parts) + "\n"


def packs_page() -> str:
    """The page as it is written, down to its mark, and then each game's vocabulary."""
    written, mark, _ = (DOCS / "packs.md").read_text(encoding="utf-8").partition("-->")
    return "\n\n".join([written + mark, *(vocabulary(game) for game in all_games() if game.packs)]) + "\n"


def picture(game: Game) -> bytes:
    level, seed, turn = SCENES.get(game.id, ("easy", 0, 6))
    match, rng = Match.new(game.id, str(seed).encode()), Random(seed)
    while match.turn < turn and not match.outcome:
        seat = match.waiting_on[0]
        match = play_as(level, match, seat, rng)
    return images.board(match.view(None)).data


def league() -> bytes:
    """A round robin of made-up results, four rounds in."""
    names, history, rng = dict(enumerate(("Wren", "Heron", "Finch", "Kite", "Rook", "Swift"))), [], Random(3)
    results = [(Result.WIN, Result.LOSS), (Result.LOSS, Result.WIN)] * 2 + [(Result.DRAW, Result.DRAW)]
    for _ in range(4):
        pairings = next_round(Format.ROUND_ROBIN, (1, 1), list(names), history, Points())
        history += [replace(pairing, results=rng.choice(results)) for pairing in pairings]
    words = {"names": names, "title": "Winter League", "subtitle": "Soul Gems · after round 4 of 5"}
    return league_picture(Format.ROUND_ROBIN, (1, 1), list(names), history, Points(), **words).data


def _cell(text: str) -> str:
    return text.replace("|", "\\|").replace("\n", "<br>")


if __name__ == "__main__":
    (DOCS / "pictures" / "league.png").write_bytes(league())
    (DOCS / "packs.md").write_text(packs_page(), encoding="utf-8", newline="\n")
    for each in all_games():
        (DOCS / "games" / f"{each.id}.md").write_text(page(each), encoding="utf-8", newline="\n")
        (DOCS / "pictures" / f"{each.id}.png").write_bytes(picture(each))
