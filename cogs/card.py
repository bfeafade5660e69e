"""/card."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from discord import app_commands
from discord.ext import commands
from rapidfuzz import fuzz, process

from bot.client import Longtable
from bot.errors import Refusal
from bot.values import PackVersion, content_of
from cogs.ui import choices, pack_option, wording
from cogs.ui.interaction import Request, answered, suggesting
from cogs.ui.match_option import games_meant, match_here
from cogs.ui.screen import Screen, clip
from engine.core.edition import standard_content
from engine.core.game import Card, Game, slug
from engine.core.words import quoted, split_words
from engine.registry import find_game
from images.registry import painter


@dataclass(frozen=True)
class GameCard:
    """A card, with the game and the content that it comes from."""

    game: Game
    content: Any
    card: Card
    pack: PackVersion | None

    @property
    def key(self) -> str:
        return f"{self.game.id}/{self.card.key}"

    @property
    def label(self) -> str:
        return f"{self.card.name} · {self.card.section}, {self.source}"

    @property
    def source(self) -> str:
        return f"{self.game.name} with {wording.pack_label(self.pack)}" if self.pack else self.game.name


@cache
def _todays(game: Game) -> list[GameCard]:
    return _cards_of(game, standard_content(game), None)


def _cards_of(game: Game, content: Any, pack: PackVersion | None) -> list[GameCard]:
    return [GameCard(game, content, card, pack) for card in game.cards(content)]


async def _library(request: Request, game_id: str | None, pack_name: str | None) -> list[GameCard]:
    """Where a match is played, its cards are as they were when it began."""
    if pack := await pack_option.named_pack(request, pack_name, game_id):
        return _cards_of(find_game(pack.game), content_of(pack), pack)
    here = await match_here(request)
    return [
        entry
        for game in await games_meant(request, game_id)
        for entry in (
            _cards_of(game, here.position.edition.content, here.pack)
            if here and here.game is game
            else _todays(game)
        )
    ]


def _named(entries: list[GameCard], typed: str) -> list[GameCard]:
    """An exact name first, then names that start with the words, then those that hold them."""
    wanted = slug(" ".join(split_words(typed[:100])))
    names = [(slug(" ".join(split_words(entry.card.name))), entry) for entry in entries]
    found = [(name != wanted, not name.startswith(wanted), entry) for name, entry in names if wanted in name]
    return [entry for entry in entries if entry.key == typed] or [
        each[2] for each in sorted(found, key=lambda f: f[:2])
    ]


def _nearly_named(entries: list[GameCard], typed: str) -> list[GameCard]:
    names = [entry.card.name for entry in entries]
    close = process.extract(typed[:100], names, scorer=fuzz.WRatio, processor=str.lower, score_cutoff=65)
    return [entries[index] for _, _, index in close]


@suggesting
async def _suggest_card(request: Request, typed: str) -> list[tuple[str, str]]:
    given = request.interaction.namespace
    entries = await _library(request, given.game, given.pack)
    found = _named(entries, typed) or _nearly_named(entries, typed)
    return [(entry.label, entry.key) for entry in found]


class CardLookup(commands.Cog):
    @app_commands.command(name="card", description="Look up a card, keyword, ability or character.")
    @app_commands.describe(
        name="Its name, or part of it.",
        game="Only look in this game.",
        pack="Look in one of this server's packs.",
    )
    @app_commands.choices(game=[choice for choice in choices.GAMES if find_game(choice.value).content_type])
    @app_commands.autocomplete(name=_suggest_card, pack=pack_option.suggest_packs)
    @answered
    async def card(
        self, request: Request, name: str, game: str | None = None, pack: str | None = None
    ) -> None:
        entries = await _library(request, game, pack)
        found = [entry for entry in entries if clip(entry.label, 100) == name] or _named(
            entries, name.partition(" · ")[0]
        )
        if not found:
            offer = "".join(f" Did you mean {entry.card.name}?" for entry in _nearly_named(entries, name)[:1])
            raise Refusal(f"There is no card called {quoted(name)}.{offer}")
        entry, draw = found[0], painter(found[0].game.id).card
        picture = await request.app.for_a_press(draw, entry.content, entry.card.key) if draw else None
        text = wording.stacked(
            f"**{wording.name(entry.card.name)}** · {wording.name(entry.source)}",
            *map(wording.escape, (entry.card.facts, entry.card.text)),
        )
        await request.tell(Screen(text, pictures=[picture] if picture else []))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(CardLookup())
