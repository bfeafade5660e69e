"""/move."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.service.matches.info import MatchInfo
from bot.service.people import saved
from bot.service.turns import panel
from cogs.panel.offers import Offer
from cogs.panel.presses import press_on, show_panel
from cogs.ui import wording
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request, answered, suggesting
from cogs.ui.match_option import candidates, match_option, run_on_match
from cogs.ui.routing import handles_match
from engine import IllegalAction
from engine.play import walk

_REMARK = " · "
"""Parts a suggested action from its price. A phone sends both if the suggestion is edited."""


class TypedAction(MatchControl, frozen=True, tag="move"):
    text: str


class SuggestedAction(TypedAction, frozen=True, tag="suggested"):
    """It means what the rules say, even to someone who has saved a deck under a starter's name."""


@handles_match(SuggestedAction)
@handles_match(TypedAction)
async def _play_typed(request: Request, control: TypedAction, match: MatchInfo) -> None:
    press = replace(press_on(request, match.id), guild_id=match.home.guild_id)
    literal = isinstance(control, SuggestedAction)
    await show_panel(request, await request.app.write(panel.type_action, press, control.text, literal))


def _caption(offer: Offer) -> str:
    return " · ".join(filter(None, (offer.option.label, *offer.figures, offer.forecast.warning)))


@suggesting
async def _suggest_action(request: Request, typed: str) -> list[tuple[str, str]]:
    found = await candidates(request, request.interaction.namespace.match)
    if len(found) != 1:
        return []
    (match,) = found
    seat, position = match.held_seat(request.user_id).number, match.position
    offer = partial(Offer, position.view(seat), seat)
    parts = typed.partition(_REMARK)[0].split()[:12]
    for length in range(len(parts), -1, -1):
        with suppress(IllegalAction):
            words = position.parse(seat, " ".join(parts[:length])) if length else ()
            step, rest = position.choices(seat, words), " ".join(parts[length:]).casefold()
            options = [(option.token, _caption(offer(words, option))) for option in step.options]
            kept = (
                await request.app.read(saved.for_match, request.user_id, position.edition)
                if step.saved
                else []
            )
            # Discord drops a suggestion of over 100 characters, so a long value goes by its name.
            values = [(each.value if len(each.value) < 80 else each.name, each.name) for each in kept]
            options = values + options
            if step.complete and not rest:
                last = offer(words[:-1], walk.trail(position, seat, words)[-1])
                options.insert(0, ("", _caption(offer(words, step.commit) if step.commit else last)))
            hidden, suggested = {each.name.casefold() for each in kept}, []
            for token, text in options:
                if rest in f"{token} {text}".casefold():
                    action = " ".join((*words, token)).strip()
                    label = f"{action}{_REMARK}{wording.seated(text, match.names)}"
                    is_hidden = token in hidden and (token, text) not in values
                    suggested.append((label, label[:100] if is_hidden else action))
            return suggested
    return []


class TypedMoves(commands.Cog):
    @app_commands.command(name="move", description="Take an action by typing it.")
    @app_commands.guild_only()
    @app_commands.describe(
        action="Such as “summon queen h3”. An unfinished action opens your panel at that step."
    )
    @app_commands.autocomplete(action=_suggest_action)
    @match_option
    @answered
    async def move(self, request: Request, action: str, match: str | None = None) -> None:
        text, remark, _ = action.partition(_REMARK)
        kind = SuggestedAction if remark else TypedAction
        await run_on_match(request, match, lambda match_id: kind(match_id, text))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(TypedMoves())
