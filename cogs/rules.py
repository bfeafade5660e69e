"""/rules."""

import re
from dataclasses import dataclass
from functools import cache

from discord import app_commands

from bot.errors import Refusal
from bot.service.stored import Stored
from cogs import options, which
from cogs.call import Call, answered, suggesting
from cogs.routes import control_id, link_menu, match_route, route
from cogs.screen import MAIN, MAX_CHOICES, Button, Choice, Screen
from engine.game import Game, slug
from engine.registry import find_game
from engine.words import did_you_mean, quoted, sections, split_words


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

    scores = {topic: score(topic) for topic in topics}
    found = [topic for topic in topics if not words or scores[topic][2]]
    return sorted(found, key=scores.__getitem__, reverse=True)


@suggesting
async def _suggest_topic(call: Call, typed: str) -> list[tuple[str, str]]:
    games = await which.games_meant(call, call.interaction.namespace.game)
    return [(topic.label, topic.label) for topic in _search(games, typed)]


@app_commands.command(name="rules", description="Read or search a game's rules.")
@app_commands.describe(game="Which game.", topic="A topic, or any words to search for.")
@app_commands.choices(game=options.GAMES)
@app_commands.autocomplete(topic=_suggest_topic)
@answered
async def rules(call: Call, game: str | None = None, topic: str = "") -> None:
    games = await which.games_meant(call, game)
    if not (game or topic or await which.match_here(call)):
        buttons = [Button(each.name, control_id("rules", each.id), MAIN) for each in games]
        await call.tell(
            Screen("\n".join(f"**{each.name}**: {each.blurb}\n-# {each.credit}" for each in games), [buttons])
        )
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
