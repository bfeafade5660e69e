"""The screens of /pack. Each fits a phone, and what does not fit is in a file."""

from collections.abc import Sequence
from enum import StrEnum
from io import BytesIO
from itertools import accumulate
from math import ceil
from statistics import median

from discord import ButtonStyle
from PIL import Image

from bot.service.packs.details import Details
from bot.service.packs.finding import Listed
from bot.service.packs.results import Results
from bot.service.packs.uploads import Which
from bot.workers.trials import Progress
from cogs.pack.controls import (
    ChooseFile,
    Edit,
    Export,
    ListPacks,
    Mend,
    Page,
    Remove,
    Samples,
    Show,
    Try,
    Write,
)
from cogs.ui import links, wording
from cogs.ui.screen import (
    MAIN,
    MAX_CHOICES,
    PLAIN,
    RISKY,
    Button,
    Row,
    Screen,
    Text,
    clip,
    length,
    link,
    link_menus,
    phone_rows,
)
from engine.core.game import Game
from engine.core.packs.names import id_from
from engine.core.packs.problems import BadPack, Finding
from engine.core.packs.reading import NO_CHANCES, pack_text
from engine.core.packs.schema import Change
from engine.core.words import counted, printable
from engine.play.trial.wording import ALARM, each_thing, findings
from engine.registry import all_games, find_game
from images import Picture
from images import registry as pictures

FORM_ROOM = 4000
"""The most characters that a form's box takes."""
_WIDTH, _HEIGHT = 34, 22
"""The characters across a phone, and the lines of text down it above a row or two of controls."""
_TALLEST, _SQUARE = 29, 14
"""The lines of a screen with one row of buttons, and those that a square picture takes."""
_BAR = 10
_IN_A_FORM = 12
"""The lines of text that leave a form's box in sight."""


class News(StrEnum):
    """What has just become of a version, with {} for its title."""

    NONE = "{}"
    SAVED = "Saved {}"
    SAME = "{}\nIt plays just as before, so it is no new version."


def title(pack: Listed) -> str:
    return f"**{wording.name(pack.name)}** v{pack.number}"


def file_name(pack: Listed) -> str:
    return f"{id_from(pack.name, 40)}-v{pack.number}.toml"


def editable(file: bytes) -> str | None:
    """Its text, if a form can hold that."""
    try:
        text = pack_text(file).strip()
    except BadPack:
        return None
    return text if 0 < length(text) <= FORM_ROOM else None


def picture(details: Details) -> list[Picture]:
    pack = details.pack
    drawn = pictures.pack(pack.game.id, pack.content, pack.changes)
    return [drawn] if drawn else []


def start_screen(lead: str, is_organiser: bool) -> Screen:
    """How to come by a first pack."""
    what = "A pack is a few lines of text that change a game's cards, characters, maps or numbers."
    samples = [Button("Sample files", Samples())]
    if not is_organiser:
        return Screen(wording.stacked(lead, what, "An organiser can /pack upload one."), [samples])
    how = "Choose a game to edit its sample here, or upload a file."
    games = [Button(game.name, Write(game.id), MAIN) for game in all_games() if game.packs]
    files = [Button("Upload a file", ChooseFile()), *samples]
    return Screen(wording.stacked(lead, what, how), [*phone_rows(games), files])


def samples_screen() -> Screen:
    files = {f"{game.id}.toml": game.packs.sample().encode() for game in all_games() if game.packs}
    return Screen(
        "Each is a pack that works. Change it in any text editor, then /pack upload it.", files=files
    )


def list_screen(packs: Sequence[Listed], is_organiser: bool) -> Screen:
    if not packs:
        return start_screen("**This server has no packs yet.**", is_organiser)
    lines = [f"{title(pack)} · {find_game(pack.game).name}{' ⚠' if pack.failed else ''}" for pack in packs]
    shown = _fitting(lines, _HEIGHT)
    more = f"-# And {len(lines) - len(shown)} more in the menu." if len(shown) < len(lines) else ""
    menu = link_menus("Show a pack", [link(pack.name, Show(pack.id), pack.about) for pack in packs])
    return Screen(wording.stacked(*shown, more, "-# /pack upload adds another."), menu)


def problems_screen(heading: str, problems: Sequence[str], draft: int | None) -> Screen:
    screen = _listing(heading, [f"• {problem}" for problem in problems], "problems.txt")
    mend = [Button("Mend it", Mend(draft), MAIN)] if draft else []
    screen.rows = [[*mend, Button("Upload a file", ChooseFile())]]
    return screen


def problems_in_form(text: str, problems: Sequence[Finding]) -> str:
    """A form covers the list of problems and numbers no lines, so each is told by its place or its text."""
    lines = dict(enumerate(map(str.strip, text.split("\n")), 1))
    told = [
        (clip(each.place or lines.get(each.line, ""), 2 * _WIDTH), clip(printable(each.cause), 6 * _WIDTH))
        for each in problems
    ]
    count = max(1, len(_fitting([f"{where} {cause}" for where, cause in told], _IN_A_FORM)))
    shown = (
        f"**{wording.name(printable(where))}**: {wording.name(cause)}" if where else wording.name(cause)
        for where, cause in told[:count]
    )
    return wording.stacked(*shown, f"-# And {len(told) - count} more." if count < len(told) else "")


def trying_screen(details: Details, drawn: list[Picture], news: News, progress: Progress) -> Screen:
    """It has no control that would replace it, since the next word of progress would replace that."""
    if progress.ahead:
        state = f"Waiting for {counted(progress.ahead, 'other trial')}…"
    else:
        done = round(progress.share * _BAR)
        state = f"{'▰' * done}{'▱' * (_BAR - done)} {counted(progress.matches, 'match')}"
    text = (
        f"The computer is trying it out.\n{state}\n"
        "-# That takes a minute, and you can play now. If it stops, /pack show can try again."
    )
    return Screen(_top(details, drawn, news), [Text(text), [_play(details, PLAIN)]], drawn)


def overview(
    details: Details, drawn: list[Picture], news: News, *, is_organiser: bool, untried: str = ""
) -> Screen:
    """`untried` says why there is no report, if more is known than that there is none."""
    pack, top = details.listed, _top(details, drawn, news)
    buttons = [
        *([] if pack.failed else [_play(details, MAIN)]),
        Button("Changes", Show(pack.id, Page.CHANGES)),
        Button("Results", Show(pack.id, Page.RESULTS)),
        *([Button("Edit", Edit(pack.id))] if is_organiser and editable(details.file) else []),
    ]
    if details.needs_trial:
        buttons.append(Button("Try it again" if details.report else "Try it", Try(pack.id)))
    lines = _report(details) or [untried or "The computer has not finished a trial of it."]
    room = _TALLEST - sum(map(_height, top.splitlines())) - sum(map(_picture_height, drawn))
    has_things = bool(_things(details))
    is_whole = _fitting(lines, room) == lines and not has_things
    shown = lines if is_whole else _fitting(lines, room - 2)
    # Whatever the picture's height, the report's heading and its gravest finding are shown.
    shown = lines[: max(len(shown), 2)]
    rows: list[Row] = [Text(wording.stacked(*map(wording.name, shown)))]
    if shown != lines or has_things:
        rows.append([Button("Whole report", Show(pack.id, Page.REPORT))])
    return Screen(top, [*rows, *phone_rows(buttons)], drawn)


def report_screen(details: Details, part: int = 0) -> Screen:
    parts = _parts([*_report(details), *_things(details)] or ["It has not been tried."], _TALLEST - 3)
    pack, part = details.listed, part % len(parts)
    text = wording.stacked(f"{title(pack)} · trial", *map(wording.name, parts[part]))
    onward = Button(f"{part + 1} of {len(parts)} ▶", Show(pack.id, Page.REPORT, part + 1))
    return Screen(text, _way_back(details, Page.REPORT, *([onward] if len(parts) > 1 else [])))


def changes_screen(details: Details) -> Screen:
    pack, game = details.listed, details.game
    by = f" by <@{details.user_id}>" if details.user_id else ""
    heading = f"{title(pack)} · changes\n-# Uploaded{by} {wording.when(details.uploaded_at)}."
    lines = [f"From standard {game.name}:", *(f"• {change}" for change in details.pack.changes)]
    lines += [] if details.pack.keeps_chances else [NO_CHANCES]
    if details.previous:
        since = [f"• {change}" for change in details.since_previous] or ["• Nothing but its name"]
        lines = [f"Since v{details.previous.number}:", *since, *lines]
    screen = _listing(heading, lines, "changes.txt", _HEIGHT - 2)
    screen.rows = _way_back(details, Page.CHANGES, Button("File", Export(pack.id)))
    return screen


def results_screen(details: Details) -> Screen:
    lines = [
        line
        for number, results in sorted(
            details.results.items(), key=lambda each: each[0] != details.listed.number
        )
        for line in _results(details.game, number, results)
    ]
    heading = f"**{wording.name(details.listed.name)}** · this server's matches"
    screen = _listing(heading, lines or ["None has been played yet."], "results.txt", _HEIGHT - 2)
    screen.rows = _way_back(details, Page.OVERVIEW)
    return screen


def removal_screen(pack: Listed, kept: Sequence[Listed], whole: bool) -> Screen:
    if whole and len(kept) > 1:
        what = f"**{wording.name(pack.name)}**, with its {len(kept)} versions"
        answers = [
            Button("Remove all", Remove(pack.id, Which.ALL), RISKY),
            Button(f"Remove all but v{pack.number}", Remove(pack.id, Which.OLDER), RISKY),
        ]
    else:
        what, answers = title(pack), [Button("Remove it", Remove(pack.id, Which.ONE), RISKY)]
    text = (
        f"Remove {what}? That cannot be undone, so /pack export any file that you want first.\n"
        "Matches and leagues that use it keep it to their end."
    )
    return Screen(text, [*phone_rows([*answers, Button("Keep it", ListPacks())])])


def _top(details: Details, drawn: list[Picture], news: News) -> str:
    pack = details.listed
    heading = news.format(f"{title(pack)} · {details.game.name}")
    about = f"-# {wording.name(clip(pack.about, 2 * _WIDTH))}" if pack.about and news is News.NONE else ""
    if news is News.SAVED and details.previous and details.since_previous:
        return wording.stacked(heading, _gist(f"Since v{details.previous.number}: ", details.since_previous))
    return wording.stacked(heading, about, "" if drawn else _gist("", details.pack.changes))


def _gist(lead: str, changes: Sequence[Change]) -> str:
    """As many as fit about two lines."""
    room = 2 * _WIDTH - len(lead)
    texts = [clip(str(change), room) for change in changes]
    count = sum(len("; ".join(texts[:count])) <= room for count in range(1, len(texts) + 1))
    more = f"; and {len(texts) - count} more" if count < len(texts) else ""
    return wording.name(f"{lead}{'; '.join(texts[:count])}{more}")


def _report(details: Details) -> list[str]:
    """Plain lines, gravest first; none without a report."""
    if details.report is None:
        return []
    heading, *found = findings(details.report)
    if details.listed.failed:
        playable = [each.number for each in details.kept if not each.failed]
        instead = f", so new matches use v{playable[-1]}" if playable else ""
        heading = f"It failed its trial and cannot be played{instead}."
    return [heading, *(line if line.startswith(ALARM) else f"• {line}" for line in found)]


def _things(details: Details) -> list[str]:
    lines = each_thing(details.report) if details.report else []
    return ["The wins of each thing:", *(f"• {line}" for line in lines)] if lines else []


def _play(details: Details, style: ButtonStyle) -> Button:
    return Button("Play", links.PlayPack(details.listed.id), style)


def _way_back(details: Details, page: Page, *more: Button) -> list[Row]:
    others = [each for each in reversed(details.kept) if each != details.listed][:MAX_CHOICES]
    menu = link_menus("Another version", [link(f"v{each.number}", Show(each.id, page)) for each in others])
    return [*menu, [Button("Back", Show(details.listed.id)), *more]]


def _results(game: Game, number: int, results: Results) -> list[str]:
    finished = len(results.rounds)
    computer = f" ({results.with_computer} with the computer)" if results.with_computer else ""
    facts = [
        f"{finished} finished{computer}" if finished else "",
        f"{results.draws} drawn" if results.draws else "",
        f"{results.live} still going" if results.live else "",
    ]
    lines = [f"v{number}: {', '.join(filter(None, facts))}"]
    if finished:
        usual, least, most = round(median(results.rounds)), min(results.rounds), max(results.rounds)
        lines.append(
            f"• Length: {counted(usual, game.round_word)}{f' ({least} to {most})' if least < most else ''}"
        )
    for picks in results.wins.values():
        ranked = sorted(picks.items(), key=lambda each: (-sum(each[1]) / len(each[1]), each[0]))
        scores = (f"{pick} {sum(won)} of {len(won)}" for pick, won in ranked)
        lines.append(f"• Wins: {', '.join(scores)}")
    return lines


def _listing(heading: str, lines: Sequence[str], file: str, height: int = _HEIGHT) -> Screen:
    """From plain lines."""
    if len(_fitting(lines, height)) == len(lines):
        return Screen(wording.stacked(heading, *map(wording.name, lines)))
    shown = _fitting([clip(line, 6 * _WIDTH) for line in lines], height - 4)
    text = wording.stacked(heading, *map(wording.name, shown), "-# The file has all of it.")
    return Screen(text, files={file: "\n".join(lines).encode(errors="replace")})


def _fitting(lines: Sequence[str], height: int) -> Sequence[str]:
    return lines[: sum(total <= height for total in accumulate(map(_height, lines)))]


def _parts(lines: Sequence[str], height: int) -> list[Sequence[str]]:
    parts = []
    while lines:
        parts.append(_fitting(lines, height) or lines[:1])
        lines = lines[len(parts[-1]) :]
    return parts


def _height(line: str) -> int:
    return ceil(len(line) / _WIDTH)


def _picture_height(picture: Picture) -> int:
    """In lines of text."""
    width, height = Image.open(BytesIO(picture.data)).size
    return ceil(_SQUARE * height / width)
