"""/rules."""

import re
from dataclasses import dataclass
from functools import cache

from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.service.matches.info import MatchInfo
from cogs.ui import choices, links
from cogs.ui.controls import Control
from cogs.ui.interaction import Request, answered, suggesting
from cogs.ui.match_option import games_meant, match_here
from cogs.ui.routing import handles, handles_match
from cogs.ui.screen import MAIN, Button, Screen, button_rows, link, link_menus
from engine.core.game import Game, slug
from engine.core.words import did_you_mean, quoted, sections, split_words
from engine.registry import find_game


class ShowRules(Control, frozen=True, tag="rules"):
    game: str
    topic: str = ""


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
    unwrapped = re.sub(r"(?<=\S)\n *(?![-#>\s]|\d+\. )", " ", game.guide(game.content()))
    return [Topic(game, title, text) for title, text in sections(unwrapped).items()]


def _search(games: list[Game], typed: str) -> list[Topic]:
    """The best first: by title, then by how often the words come up."""
    words, topics = split_words(typed[:100]), [topic for game in games for topic in _topics(game)]

    def score(topic: Topic) -> tuple[bool, int, int]:
        label, text = (" ".join(split_words(part)) for part in (topic.label, topic.text))
        counts = [text.count(word) + label.count(word) for word in words]
        return words == label.split(), sum(word in label for word in words), sum(counts) if all(counts) else 0

    scores = {topic: score(topic) for topic in topics}
    found = [topic for topic in topics if not words or scores[topic][2]]
    return sorted(found, key=scores.__getitem__, reverse=True)


@suggesting
async def _suggest_topic(request: Request, typed: str) -> list[tuple[str, str]]:
    games = await games_meant(request, request.interaction.namespace.game)
    return [(topic.label, topic.label) for topic in _search(games, typed)]


@handles(ShowRules)
async def _show_topic(request: Request, control: ShowRules) -> None:
    topics = _topics(find_game(control.game))
    await request.show(
        _topic_screen(next((topic for topic in topics if _key(topic) == control.topic), topics[0]))
    )


@handles_match(links.RulesOf)
async def _show_rules_of(request: Request, _: links.RulesOf, match: MatchInfo) -> None:
    await request.tell(_topic_screen(_topics(match.game)[0]))


def _key(topic: Topic) -> str:
    return slug(topic.title.replace(":", ""))[:60]


def _topic_screen(topic: Topic) -> Screen:
    game = topic.game
    others = [link(other.title, ShowRules(game.id, _key(other))) for other in _topics(game) if other != topic]
    return Screen(f"### {game.name}: {topic.title}\n{topic.text}", link_menus("Another topic", others))


class Rules(commands.Cog):
    @app_commands.command(name="rules", description="Read or search a game's rules.")
    @app_commands.describe(game="Which game.", topic="A topic, or any words to search for.")
    @app_commands.choices(game=choices.GAMES)
    @app_commands.autocomplete(topic=_suggest_topic)
    @answered
    async def rules(self, request: Request, game: str | None = None, topic: str = "") -> None:
        games = await games_meant(request, game)
        if not (game or topic or await match_here(request)):
            buttons = [Button(each.name, ShowRules(each.id), MAIN) for each in games]
            await request.tell(
                Screen(
                    "\n".join(f"**{each.name}**: {each.blurb}\n-# {each.credit}" for each in games),
                    button_rows(buttons),
                )
            )
        elif found := _search(games, topic):
            await request.tell(_topic_screen(found[0]))
        else:
            titles = [each.title for one in games for each in _topics(one)]
            raise Refusal(f"The rules do not mention {quoted(topic)}.{did_you_mean(topic, titles)}")


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Rules())
