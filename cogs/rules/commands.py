"""/rules, and the buttons that lead to a match's rules or a league's pack."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.service.leagues.info import LeagueInfo
from bot.service.matches.info import MatchInfo
from bot.values import PackVersion, content_of
from cogs.league.controls import ShowPack
from cogs.league.finding import handles_league
from cogs.rules.topics import PACK_TITLE, Topic, search, topics_of
from cogs.ui import choices, links, wording
from cogs.ui.controls import Control
from cogs.ui.interaction import Request, answered, suggesting
from cogs.ui.match_option import games_meant, match_here
from cogs.ui.routing import dispatch, handles, handles_match
from cogs.ui.screen import MAIN, Button, Screen, button_rows, link, link_menus
from engine.core.game import Game
from engine.core.packs.changes import from_standard
from engine.core.words import did_you_mean, quoted
from engine.registry import find_game
from images import registry as pictures


class ShowRules(Control, frozen=True, tag="rules"):
    game: str
    topic: str = ""


def topic_screen(
    game: Game, pack: PackVersion | None, key: str, to_topic: Callable[[str], Control]
) -> Screen:
    """The first topic, unless there is one with this key."""
    topics = topics_of(game, pack)
    topic = next((topic for topic in topics if topic.key == key), topics[0])
    others = [link(other.title, to_topic(other.key)) for other in topics if other is not topic]
    heading = f"### {wording.name(wording.pack_label(pack)) or game.name}: {topic.title}"
    screen = Screen(heading, link_menus("Another topic", others), long_text=topic.text)
    if pack and topic.title == PACK_TITLE:
        content = content_of(pack)
        drawn = pictures.pack(game.id, content, from_standard(game, content))
        screen.pictures += [drawn] if drawn else []
    return screen


@handles(ShowRules)
async def _show_topic(request: Request, control: ShowRules) -> None:
    await request.show(
        topic_screen(find_game(control.game), None, control.topic, partial(ShowRules, control.game))
    )


@handles_match(links.RulesOf)
async def _show_rules_of(request: Request, control: links.RulesOf, match: MatchInfo) -> None:
    await _show_played(request, match, control.topic, partial(links.RulesOf, match.id))


@handles_league(ShowPack)
async def _show_pack(request: Request, control: ShowPack, league: LeagueInfo) -> None:
    await _show_played(request, league, control.topic, partial(ShowPack, league.id))


async def _show_played(
    request: Request, played: MatchInfo | LeagueInfo, key: str, to_topic: Callable[[str], Control]
) -> None:
    screen = await request.app.for_a_press(topic_screen, played.game, played.pack, key, to_topic)
    # The first look is a message of its own, so that the panel stays where it is.
    await (request.show if key else request.tell)(screen)


def _topics(games: list[Game], here: MatchInfo | None) -> list[Topic]:
    """Where a match is played with a pack, its game's rules are the pack's."""
    return [
        topic
        for game in games
        for topic in topics_of(game, here.pack if here and here.game is game else None)
    ]


@suggesting
async def _suggest_topic(request: Request, typed: str) -> list[tuple[str, str]]:
    games = await games_meant(request, request.interaction.namespace.game)
    return [(topic.label, topic.label) for topic in search(_topics(games, await match_here(request)), typed)]


class Rules(commands.Cog):
    @app_commands.command(name="rules", description="Read or search a game's rules.")
    @app_commands.describe(game="Which game.", topic="A topic, or any words to search for.")
    @app_commands.choices(game=choices.GAMES)
    @app_commands.autocomplete(topic=_suggest_topic)
    @answered
    async def rules(self, request: Request, game: str | None = None, topic: str = "") -> None:
        games, here = await games_meant(request, game), await match_here(request)
        if not (game or topic or here):
            buttons = [Button(each.name, ShowRules(each.id), MAIN) for each in games]
            await request.tell(
                Screen(
                    "\n".join(f"**{each.name}**: {each.blurb}\n-# {each.credit}" for each in games),
                    button_rows(buttons),
                )
            )
        elif found := search(_topics(games, here), topic):
            best = found[0]
            if here and here.pack and here.game is best.game:
                await dispatch(request, links.RulesOf(here.id, best.key))
            else:
                await dispatch(request, ShowRules(best.game.id, best.key))
        else:
            titles = [each.title for each in _topics(games, here)]
            raise Refusal(f"The rules do not mention {quoted(topic)}.{did_you_mean(topic, titles)}")


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Rules())
