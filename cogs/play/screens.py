"""A lobby as a message, and its controls."""

from collections.abc import Collection, Sequence

from discord import SelectOption, ui

from bot.service.matches.info import MatchInfo, Seat
from bot.service.packs.finding import Listed
from bot.values import Pace, Stage, content_of
from cogs.ui import buttons, links, pack_option, wording
from cogs.ui.controls import MatchControl
from cogs.ui.screen import (
    GOOD,
    MAIN,
    PLAIN,
    Button,
    Choice,
    Menu,
    Screen,
    button_rows,
    clip,
    phone_rows,
)
from engine.core.game import Level
from engine.core.options import MatchOption

PRESET, COMPUTER, PACE, RATED, SWITCHES = "preset", "computer", "pace", "rated", "switches"
"""The keys of a change that are not a game's options."""
_FIELDS_IN_A_FORM = _ROWS_IN_A_MESSAGE = 5


class Join(MatchControl, frozen=True, tag="join"):
    version: int
    side: int | None = None
    all_free: bool = False


class Accept(MatchControl, frozen=True, tag="accept"):
    version: int


class Leave(MatchControl, frozen=True, tag="leave"):
    pass


class ChangeLobby(MatchControl, frozen=True, tag="change"):
    """A menu or form whose values are each `key=value`; or, with no value, the way to the form."""


def lobby_screen(match: MatchInfo) -> Screen:
    title = f"**{wording.title(match)}**"
    if match.stage is Stage.CLOSED:
        return Screen(f"{title}: this lobby is closed. {match.result}")
    if match.stage is not Stage.LOBBY:
        players = wording.versus(match, wording.names(match.holders))
        text = f"{title} has begun: {players}.\n-# {wording.terms(match)}"
        return Screen(text, [buttons.at_table(match, over=match.is_over)])
    game, pack = match.game, match.pack
    preset, way = wording.preset_of(game, match.options, pack), wording.way_to_play(game, match.options, pack)
    text = wording.stacked(
        f"{title} with the pack **{wording.name(wording.pack_label(pack))}**"
        if pack
        else f"{title} · {game.blurb}",
        *(_seat_line(match, seat) for seat in match.seats),
        f"**{wording.preset_name(game, preset)}**: {preset.blurb}" if preset else "",
        wording.dotted(*(() if preset else way), wording.pace_and_rating(match)),
        *wording.warnings(game, match.options, pack),
        f"-# {_length(match)}<@{match.opener_id}> sets the options, and anyone seated can start. "
        f"An idle lobby closes {wording.when(match.expires_at or 0)}.",
    )
    menus = [menu for menu in (_preset_menu(match), _computer_menu(match)) if menu.choices]
    rows = phone_rows(_buttons(match))
    fits = len(rows) + len(menus) <= _ROWS_IN_A_MESSAGE
    return Screen(text, [*(rows if fits else button_rows(_buttons(match))), *menus])


def _length(match: MatchInfo) -> str:
    """The usual figures are for people: a computer answers at once."""
    has_computer = any(isinstance(seat.holder, Level) for seat in match.seats)
    usual = wording.usual_length(match.game, match.pace, match.pack)
    return f"{usual} " if usual and not has_computer else ""


def terms_form(match: MatchInfo, packs: Sequence[Listed]) -> ui.Modal:
    """Every term at once. Options with no field of their own share one list with the rating."""
    form = ui.Modal(title=clip(f"Options for {wording.title(match)}", 45), custom_id=ChangeLobby(match.id).id)
    if choices := pack_option.choices(packs, match.pack):
        listed = [
            SelectOption(label=clip(c.label, 100), value=c.value, description=clip(c.detail, 100) or None)
            for c in choices
        ]
        listed[0].default = True
        picked: ui.Select[ui.Modal] = ui.Select(custom_id=pack_option.PACK, options=listed)
        note = "A match with a pack is unrated."
        form.add_item(ui.Label(text="Pack", description=note, component=picked))
    paces = [
        SelectOption(label=wording.pace_name(p), value=f"{PACE}={p}", default=p is match.pace) for p in Pace
    ]
    form.add_item(ui.Label(text="Pace", component=ui.Select(custom_id=PACE, options=paces)))
    options, room = _options(match), _FIELDS_IN_A_FORM - len(form.children) - 1
    with_a_field = [option for option in options if len(option.values) > 2][:room]
    for option in with_a_field:
        values = _select_options(match, option, skip=0)
        form.add_item(
            ui.Label(text=clip(option.label, 45), component=ui.Select(custom_id=option.key, options=values))
        )
    unrated = SelectOption(label="Unrated", value=f"{RATED}=no", default=match.friendly)
    switches = [] if match.pack else [unrated]
    for option in options:
        switches += [] if option in with_a_field else _select_options(match, option, skip=1)
    picker: ui.Select[ui.Modal] = ui.Select(
        custom_id=SWITCHES, options=switches, min_values=0, max_values=len(switches), required=False
    )
    if switches:
        form.add_item(ui.Label(text="Also", component=picker))
    return form


def switches_off(match: MatchInfo, fields: Collection[str]) -> dict[str, str]:
    """What the last list of a form with these fields means where nothing in it is ticked."""
    off = {option.key: option.values[0].key for option in _options(match) if option.key not in fields}
    return off if match.pack else off | {RATED: "yes"}


def _options(match: MatchInfo) -> Sequence[MatchOption]:
    return match.game.options_for(content_of(match.pack))


def _select_options(match: MatchInfo, option: MatchOption, skip: int) -> list[SelectOption]:
    return [
        SelectOption(
            label=clip(f"{option.label}: {value.label}" if skip else value.label, 100),
            value=f"{option.key}={value.key}",
            description=clip(value.warning, 100) or None,
            default=match.options[option.key] == value.key,
        )
        for value in option.values[skip:]
    ]


def _seat_line(match: MatchInfo, seat: Seat) -> str:
    side = match.game.side_of(seat.number).name
    if seat.accepted:
        holder = f"✅ {wording.name(match.names[seat.number])}"
    else:
        holder = f"⏳ <@{seat.user_id}>, will you play?" if seat.user_id else "⬜ open seat"
    return f"{holder} ({side})" if side else holder


def join_buttons(match: MatchInfo) -> list[Button]:
    free, row = {seat.number for seat in match.seats if seat.holder is None}, []
    if not match.game.sides[0].name and free:
        row.append(Button("Join", Join(match.id, match.version), GOOD))
    for number, side in enumerate(match.game.sides):
        open_seats = len(free.intersection(side.seats)) if side.name else 0
        if open_seats:
            row.append(Button(f"Join {side.name}", Join(match.id, match.version, number), GOOD))
        if open_seats > 1:
            row.append(
                Button(f"Play all open {side.name}", Join(match.id, match.version, number, True), GOOD)
            )
    return row


def _buttons(match: MatchInfo) -> list[Button]:
    invited = any(seat.user_id and not seat.accepted for seat in match.seats)
    ready = all(seat.holder and seat.accepted for seat in match.seats)
    return [
        *([Button("Accept", Accept(match.id, match.version), GOOD)] if invited else []),
        *join_buttons(match),
        *buttons.pack_changes(match),
        Button("Decline or leave" if invited else "Leave", Leave(match.id)),
        Button("Options", ChangeLobby(match.id)),
        Button("Start", links.Start(match.id), MAIN if ready else PLAIN),
    ]


def _computer_menu(match: MatchInfo) -> Menu:
    choices = []
    sides = match.game.sides
    for number, side in enumerate(sides if sides[0].name else sides[-1:]):
        seats = [
            seat for seat in match.seats if not seat.user_id and (seat.number in side.seats or not side.name)
        ]
        label, where = (f"{side.name}: ", f" {number}") if side.name else ("", "")
        choices += [Choice(f"{label}{level}", f"{COMPUTER}={level}{where}") for level in Level if seats]
        if any(seat.holder for seat in seats):
            choices.append(Choice(f"{label}no computer", f"{COMPUTER}=none{where}"))
    return Menu("Add computer", ChangeLobby(match.id), choices)


def _preset_menu(match: MatchInfo) -> Menu:
    choices = [
        Choice(wording.preset_name(match.game, preset), f"{PRESET}={preset.key}", preset.blurb)
        for preset in match.game.presets
    ]
    return Menu("Ways to play", ChangeLobby(match.id), choices)
