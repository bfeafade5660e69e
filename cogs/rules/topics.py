"""A game's rules as topics, led by what a pack changes; and searching them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.values import PackVersion, content_of
from cogs.ui import wording
from engine.core.edition import standard_content
from engine.core.game import Card, Game, slug
from engine.core.packs.changes import from_standard
from engine.core.packs.schema import Change
from engine.core.words import sections, split_words

PACK_TITLE = "What the pack changes"
_A_PAGE = 3000


@dataclass(frozen=True)
class Topic:
    game: Game
    title: str
    text: str

    @property
    def key(self) -> str:
        return slug(self.title.replace(":", ""))[:60]

    @property
    def label(self) -> str:
        return f"{self.title} ({self.game.name})"


@lru_cache(maxsize=16)
def topics_of(game: Game, pack: PackVersion | None) -> list[Topic]:
    guide = game.guide(content_of(pack) if pack else standard_content(game))
    # Discord keeps line breaks, so those that only wrap the file are taken out.
    unwrapped = re.sub(r"(?<=\S)\n *(?![-#>\s]|\d+\. )", " ", guide)
    pages = wording.pages(_pack_lines(game, pack), _A_PAGE) if pack else []
    return [
        *(
            Topic(game, f"{PACK_TITLE}, page {n}" if n > 1 else PACK_TITLE, text)
            for n, text in enumerate(pages, 1)
        ),
        *(Topic(game, title, text) for title, text in sections(unwrapped).items()),
    ]


def search(topics: Sequence[Topic], typed: str) -> list[Topic]:
    """The best first: by title, then by how often the words come up."""
    words = split_words(typed[:100])

    def score(topic: Topic) -> tuple[bool, int, int]:
        label, text = (" ".join(split_words(part)) for part in (topic.label, topic.text))
        counts = [text.count(word) + label.count(word) for word in words]
        return words == label.split(), sum(word in label for word in words), sum(counts) if all(counts) else 0

    scores = {topic: score(topic) for topic in topics}
    found = [topic for topic in topics if not words or scores[topic][2]]
    return sorted(found, key=scores.__getitem__, reverse=True)


def _pack_lines(game: Game, pack: PackVersion) -> Iterator[str]:
    found, cards = from_standard(game, content_of(pack)), game.cards(content_of(pack))
    yield from (_told(change, cards) for change in found if change.kind != "left out")
    if gone := [wording.name(change.name) for change in found if change.kind == "left out"]:
        yield f"**Left out:** {', '.join(gone)}"
    if not found:
        yield "Nothing: it plays as the standard game does."


def _told(change: Change, cards: Sequence[Card]) -> str:
    """With the card's whole text, unless old and new values say it all."""
    details = list(map(wording.escape, change.details))
    if not change.id:
        return "\n".join(f"- {detail}" for detail in details)
    head = f"**{wording.name(change.name)}**: {', '.join(details) or f'new {change.section}'}"
    card = next((card for card in cards if card.key == change.id or card.name == change.name), None)
    if card is None or (details and all("→" in detail for detail in details)):
        return head
    lines = filter(None, (card.facts, *card.text.splitlines()))
    return wording.stacked(head, *(f"-# {wording.escape(line)}" for line in lines))
