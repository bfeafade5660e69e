"""Writes docs/games/ from the text that /rules and /card show. Run it with `make docs`."""

from collections import defaultdict
from pathlib import Path

from engine.game import Card, Game
from engine.registry import all_games

FOLDER = Path(__file__).parent / "games"


def page(game: Game) -> str:
    title, _, guide = game.guide().partition("\n")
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


def _cell(text: str) -> str:
    return text.replace("|", "\\|").replace("\n", "<br>")


if __name__ == "__main__":
    for each in all_games():
        (FOLDER / f"{each.id}.md").write_text(page(each), encoding="utf-8", newline="\n")
