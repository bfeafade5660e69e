"""Notes as a panel shows them, and the form in which they are written."""

from collections.abc import Mapping

from discord import TextStyle, ui

from bot.service.matches.notes import MAX_LENGTH, Draft, Note
from bot.service.turns.panel import PanelData
from cogs.ui import wording
from cogs.ui.controls import MatchControl
from cogs.ui.screen import Button, clip

_GLIMPSE = 80
_FIELDS = {True: "team", False: "own"}
"""By whether the note is for the team."""


class OpenNotes(MatchControl, frozen=True, tag="notes"):
    seat: int


class SaveNotes(MatchControl, frozen=True, tag="notes-form"):
    seat: int


def button(data: PanelData) -> Button:
    return Button("Notes", OpenNotes(data.match.id, data.seat))


def pins(data: PanelData) -> tuple[str, ...]:
    return tuple(dict.fromkeys(note.place for note in data.notes if note.place))


def latest(data: PanelData) -> str:
    """In small print, and cut short: the whole of every note is under More."""
    if not data.notes:
        return ""
    note = max(data.notes, key=lambda each: (each.written_at, not each.for_team))
    words = " · ".join(filter(None, (note.place, " ".join(note.text.split()))))
    return f"-# 📝 {_heading(data, note)}: {wording.name(clip(words, _GLIMPSE))}"


def text(data: PanelData) -> str:
    thread_id = data.match.team_threads.get(data.match.game.side_of(data.seat).name)
    return wording.stacked(
        *(_line(data, note) for note in data.notes),
        f"-# Your team's thread: <#{thread_id}>" if thread_id else "",
    )


def form(data: PanelData) -> ui.Modal:
    match = data.match
    made = ui.Modal(
        title=clip(f"Notes for {wording.title(match)}", 45), custom_id=SaveNotes(match.id, data.seat).id
    )
    kept = {note.for_team: note for note in data.notes if note.author_id == match.seats[data.seat].user_id}
    has_team = len(match.game.side_of(data.seat).seats) > 1
    for for_team in (True, False) if has_team else (False,):
        note, key = kept.get(for_team), _FIELDS[for_team]
        label, readers = (
            ("To your team", "Shown in your teammates' panels.")
            if for_team
            else ("To yourself", "Shown in your panel alone.")
        )
        words: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=key,
            style=TextStyle.long,
            default=note.text if note else None,
            required=False,
            max_length=MAX_LENGTH,
        )
        made.add_item(ui.Label(text=label, description=f"{readers} Empty it to delete it.", component=words))
        if match.game.place_word:
            place: ui.TextInput[ui.Modal] = ui.TextInput(
                custom_id=f"{key}-place", default=note.place if note else None, required=False, max_length=10
            )
            whose = "your team" if for_team else "yourself"
            made.add_item(ui.Label(text=f"A {match.game.place_word} to mark for {whose}", component=place))
    return made


def drafts(fields: Mapping[str, list[str]]) -> list[Draft]:
    return [
        Draft(for_team, fields.get(key, [""])[0], fields.get(f"{key}-place", [""])[0])
        for for_team, key in _FIELDS.items()
    ]


def _heading(data: PanelData, note: Note) -> str:
    author = wording.name(data.match.names[data.match.seats_of(note.author_id)[0].number])
    return f"{author}, to the team" if note.for_team else "To yourself"


def _line(data: PanelData, note: Note) -> str:
    parts = (f"📍 {note.place}" if note.place else "", wording.name(note.text))
    return (
        f"📝 **{_heading(data, note)}** ({wording.when(note.written_at)}): {' · '.join(filter(None, parts))}"
    )
