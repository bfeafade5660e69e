"""Opening the panel, and what each of its controls does."""

from dataclasses import replace

from bot.errors import Refusal, Stale
from bot.limits import HINTS
from bot.service import desk, play, ratings, saved
from bot.service.stored import Stored
from cogs import places
from cogs.call import Call
from cogs.panel import walk
from cogs.panel.controls import GROUP, SAVED
from cogs.panel.layout import News, Panel
from cogs.panel.spot import DRAFT, ROOT, Spot
from cogs.routes import match_route
from cogs.screen import Screen
from engine import IllegalAction
from engine.contract import Words

HINT_LEVEL = "normal"
_NO_NEWS = News()


async def show_panel(
    call: Call, match_id: int, seat: int | None = None, spot: Spot = ROOT, news: News = _NO_NEWS
) -> None:
    """At the root, it moves on to whichever of the person's seats is awaited."""
    found = await call.app.read(
        desk.desk, match_id, call.user_id, seat, seat is not None and bool(spot.words)
    )
    row = found.stored.row
    news = replace(news, trouble=places.trouble_at_table(call.bot, row) or row.trouble)

    def draw() -> tuple[Panel, Screen]:
        panel = Panel(found, spot, news)
        return panel, panel.screen()

    panel, screen = await call.app.for_a_press(draw)
    if panel.ids.drafts:
        await call.app.write(desk.keep_drafts, match_id, panel.ids.drafts)
    if panel.lesson:
        await call.app.write(desk.note_lesson, match_id, panel.lesson.key)
    await call.show(screen)


@match_route("play")
async def _open_panel(call: Call, stored: Stored) -> None:
    await show_panel(call, stored.id)


@match_route("aside")
async def _open_aside(call: Call, stored: Stored, seat: str = "") -> None:
    stored.require_live()
    aside = stored.game.aside
    await show_panel(
        call,
        stored.id,
        stored.held_seat(call.user_id, int(seat) if seat else None).seat,
        Spot((aside.verb,) if aside else ()),
    )


@match_route("panel")
async def _press(
    call: Call, stored: Stored, seat_text: str, decision: str, move: str, fold: str, *rest: str
) -> None:
    seat, spot = int(seat_text), ROOT
    held = stored.held_seat(call.user_id, seat)
    try:
        if held.decision != int(decision):
            raise Stale
        spot = Spot.parse(fold, await _words(call, stored, ":".join(rest)))
        spot, news = await _follow(call, stored, seat, move, spot)
    except (Refusal, IllegalAction) as refusal:
        stays = move.startswith("pick") and not isinstance(refusal, Stale)
        spot, news = spot if stays else ROOT, News(warning=str(refusal))
    await show_panel(call, stored.id, seat, spot, news)


async def _words(call: Call, stored: Stored, text: str) -> Words:
    if text.startswith(DRAFT):
        return await call.app.read(desk.read_draft, stored.id, text.removeprefix(DRAFT))
    return tuple(text.split())


async def _follow(call: Call, stored: Stored, seat: int, move: str, spot: Spot) -> tuple[Spot, News]:
    """Do what the control asks, and give the spot to show next."""
    decision = stored.seats[seat].decision
    if move == "undo":
        return ROOT, News(await call.app.write(play.undo, stored.id, call.person, seat, decision))
    if move == "hint":
        return ROOT, await _hint(call, stored, seat)
    plays = move in ("do", "hinted")
    if move.startswith("pick"):
        spot, plays = await _picked(call, stored, seat, spot)
    if not plays:
        return spot, _NO_NEWS
    lines = await call.app.write(play.act, stored.id, call.person, seat, decision, spot.words)
    return Spot(spot.words[:1]) if stored.game.is_aside(spot.words) else ROOT, News(lines)


async def _picked(call: Call, stored: Stored, seat: int, spot: Spot) -> tuple[Spot, bool]:
    """Where a menu's choice leads, and whether that is an action to play at once."""
    match, first = stored.match, call.values[0]
    if first.startswith(GROUP):
        return replace(spot, group=int(first.removeprefix(GROUP)), page=0), False
    if first.startswith(SAVED):
        kept = await call.app.read(saved.by_id, call.user_id, int(first.removeprefix(SAVED)))
        return Spot(match.parse(seat, " ".join((*spot.words, kept.value)))), True
    words = spot.words + walk.in_listed_order(match.choices(seat, spot.words), call.values)
    match.choices(seat, words)  # Refuses picks that are legal one by one, but not together.
    is_final = walk.trail(match, seat, words)[-1].final
    return Spot(words, with_hand=spot.with_hand), is_final and not spot.refining


async def _hint(call: Call, stored: Stored, seat: int) -> News:
    if not ratings.why_unrated(stored):
        raise Refusal("There are no hints in a rated match.")
    if not stored.seats[seat].awaited:
        raise Stale
    call.app.spend(HINTS, call.user_id)
    return News(hint=await call.app.computer.think(stored, seat, HINT_LEVEL))
