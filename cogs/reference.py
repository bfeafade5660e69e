"""/rules and /card."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from discord import app_commands
from rapidfuzz import fuzz, process

from bot.errors import Refusal
from bot.service import finding
from bot.service.stored import Stored
from cogs import options, wording
from cogs.call import Call, answered, suggesting
from cogs.routes import control_id, link_menu, match_route, route
from cogs.screen import MAIN, MAX_CHOICES, Button, Choice, Screen
from engine.game import Card, Game, slug
from engine.registry import all_games, find_game
from engine.words import did_you_mean, quoted, sections, split_words
from images.registry import painter


@dataclass(frozen=True)
class Topic:
    game: Game
    title: str
    text: str

    @property
    def label(self) -> str:
        return f"{self.title} ({self.game.name})"


@cache
def _topics(game: Game) -> list[Topic]:
    # Discord keeps line breaks, so those that only wrap the file are taken out.
    unwrapped = re.sub(r"(?<=\S)\n *(?![-#>\s]|\d+\. )", " ", game.guide())
    return [Topic(game, title, text) for title, text in sections(unwrapped).items()]


def _search(games: list[Game], typed: str) -> list[Topic]:
    """The best first: by title, then by how often the words come up."""
    words, topics = split_words(typed[:100]), [topic for game in games for topic in _topics(game)]

    def score(topic: Topic) -> tuple[bool, int, int]:
        label, text = (" ".join(split_words(part)) for part in (topic.label, topic.text))
        counts = [text.count(word) + label.count(word) for word in words]
        return words == label.split(), sum(word in label for word in words), sum(counts) * all(counts)

    return sorted((topic for topic in topics if not words or score(topic)[2]), key=score, reverse=True)


async def _match_here(call: Call) -> Stored | None:
    here = await call.app.read(finding.matches_at, call.channel_id)
    return here[0] if len(here) == 1 else None


async def _games_meant(call: Call, game_id: str | None) -> list[Game]:
    """The one named; or else all, that of the match here first."""
    if game_id:
        return [find_game(game_id)]
    here = await _match_here(call)
    return sorted(all_games(), key=lambda game: here is None or game is not here.game)


@suggesting
async def _suggest_topic(call: Call, typed: str) -> list[tuple[str, str]]:
    games = await _games_meant(call, call.interaction.namespace.game)
    return [(topic.label, topic.label) for topic in _search(games, typed)]


@app_commands.command(name="rules", description="Read or search a game's rules.")
@app_commands.describe(game="Which game.", topic="A topic, or any words to search for.")
@app_commands.choices(game=options.GAMES)
@app_commands.autocomplete(topic=_suggest_topic)
@answered
async def rules(call: Call, game: str | None = None, topic: str = "") -> None:
    games = await _games_meant(call, game)
    if not (game or topic or await _match_here(call)):
        buttons = [Button(each.name, control_id("rules", each.id), MAIN) for each in games]
        await call.tell(Screen("\n".join(f"**{each.name}**: {each.blurb}" for each in games), [buttons]))
    elif found := _search(games, topic):
        await call.tell(_topic_screen(found[0]))
    else:
        titles = [each.title for one in games for each in _topics(one)]
        raise Refusal(f"The rules do not mention {quoted(topic)}.{did_you_mean(topic, titles)}")


@route("rules")
async def _show_topic(call: Call, game_id: str, key: str = "") -> None:
    topics = _topics(find_game(game_id))
    await call.show(_topic_screen(next((topic for topic in topics if _key(topic) == key), topics[0])))


@match_route("rules-of")
async def _show_rules_of(call: Call, stored: Stored) -> None:
    await call.tell(_topic_screen(_topics(stored.game)[0]))


def _key(topic: Topic) -> str:
    return slug(topic.title.replace(":", ""))[:60]


def _topic_screen(topic: Topic) -> Screen:
    game = topic.game
    choices = [
        Choice(other.title, control_id("rules", game.id, _key(other)))
        for other in _topics(game)
        if other != topic
    ]
    return Screen(
        f"### {game.name}: {topic.title}\n{topic.text}", [link_menu("Another topic", choices[:MAX_CHOICES])]
    )


@dataclass(frozen=True)
class Entry:
    game: Game
    content: Any
    card: Card

    @property
    def key(self) -> str:
        return f"{self.game.id}/{self.card.key}"


@cache
def _todays(game: Game) -> list[Entry]:
    return _entries(game, game.content())


def _entries(game: Game, content: Any) -> list[Entry]:
    return [Entry(game, content, card) for card in game.cards(content)]


async def _library(call: Call, game_id: str | None) -> list[Entry]:
    """Where a match is played, its cards are as they were when it began."""
    here = await _match_here(call)
    return [
        entry
        for game in await _games_meant(call, game_id)
        for entry in (
            _entries(game, here.edition.rules.content) if here and here.game is game else _todays(game)
        )
    ]


def _named(entries: list[Entry], typed: str) -> list[Entry]:
    """An exact name first, then names that start with the words, then those that hold them."""
    wanted = slug(" ".join(split_words(typed[:100])))
    names = [(slug(" ".join(split_words(entry.card.name))), entry) for entry in entries]
    found = [(name != wanted, not name.startswith(wanted), entry) for name, entry in names if wanted in name]
    return [entry for entry in entries if entry.key == typed] or [
        each[2] for each in sorted(found, key=lambda f: f[:2])
    ]


@suggesting
async def _suggest_card(call: Call, typed: str) -> list[tuple[str, str]]:
    entries = await _library(call, call.interaction.namespace.game)
    names = [entry.card.name for entry in entries]
    close = process.extract(typed[:100], names, scorer=fuzz.WRatio, processor=str.lower, score_cutoff=70)
    found = _named(entries, typed) or [entries[index] for _, _, index in close]
    return [(f"{entry.card.name} · {entry.card.section}, {entry.game.name}", entry.key) for entry in found]


@app_commands.command(name="card", description="Look up a card, keyword, ability or character.")
@app_commands.describe(name="Its name, or part of it.", game="Only look in this game.")
@app_commands.choices(game=[choice for choice in options.GAMES if find_game(choice.value).content_type])
@app_commands.autocomplete(name=_suggest_card)
@answered
async def card(call: Call, name: str, game: str | None = None) -> None:
    entries = await _library(call, game)
    found = _named(entries, name.partition(" · ")[0])
    if not found:
        raise Refusal(
            f"There is no card called {quoted(name)}.{did_you_mean(name, [e.card.name for e in entries])}"
        )
    entry, draw = found[0], painter(found[0].game.id).card
    picture = await call.app.for_a_press(draw, entry.content, entry.card.key) if draw else None
    text = wording.stacked(
        f"**{entry.card.name}** · {entry.game.name}",
        *map(wording.escape, (entry.card.facts, entry.card.text)),
    )
    await call.tell(Screen(text, pictures=[picture] if picture else []))
