"""Which function words each kind of letter."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.service.dispatch.parcels import Parcel
from bot.service.posts.letters import Letter
from bot.values import Destination, Holder
from cogs.ui import wording
from cogs.ui.screen import Button, Screen
from engine.core.contract import player

Kind = TypeVar("Kind", bound=Letter)
Composer = Callable[[Parcel, Kind], Screen]

_composers: dict[type[Letter], Composer[Any]] = {}


def composes(kind: type[Kind]) -> Callable[[Composer[Kind]], Composer[Kind]]:
    def add(composer: Composer[Kind]) -> Composer[Kind]:
        _composers[kind] = composer
        return composer

    return add


def compose(parcel: Parcel) -> Screen:
    screen = _composers[type(parcel.letter)](parcel, parcel.letter)
    screen.pings = parcel.pings
    return screen


def mentions(parcel: Parcel) -> str:
    """They start a message, since a phone's notification shows only the start."""
    return "".join(f"<@{user_id}> " for user_id in parcel.pings)


def seat_names(parcel: Parcel, holders: tuple[Holder, ...] | None = None) -> list[str]:
    """Escaped; or, in a letter that Discord has rejected once, left out."""
    holders = holders or parcel.match.holders
    return [player(seat) for seat in range(len(holders))] if parcel.plain else wording.names(holders)


def hides_pack(parcel: Parcel) -> bool:
    """Discord has rejected it once, perhaps for a name in the pack, which any event may hold."""
    return parcel.plain and parcel.match.pack is not None


def stakes(parcel: Parcel) -> str:
    """A line for each person called who has more than the turn to lose, named if others are called too."""
    return "\n".join(
        wording.stake(penalty) if len(parcel.called) == 1 else f"<@{user_id}> {wording.stake(penalty)}"
        for user_id, penalty in parcel.stakes.items()
        if user_id not in parcel.asleep
    )


def due(parcel: Parcel, seats: list[int]) -> str:
    moments = [parcel.deadlines[seat] for seat in seats if seat in parcel.deadlines]
    return f" Due {wording.when(min(moments))}." if moments else ""


def titled(parcel: Parcel, linked: bool = False) -> str:
    where = f" in <#{parcel.match.home.link_id}>" if linked or parcel.to is Destination.DM else ""
    return f"**{wording.title(parcel.match)}**{where}"


def notice(parcel: Parcel, text: str, *row: Button) -> Screen:
    """`text` is in Discord's markup, with seats named as in events."""
    return Screen(f"{mentions(parcel)}{titled(parcel)}: {wording.seated(text, seat_names(parcel))}", [row])
