"""A person's own settings and absences, which follow them to every server."""

import re
from functools import cache
from zoneinfo import available_timezones

from sqlmodel import select

from bot.errors import Refusal
from bot.service import clocks, finding, letters
from bot.service.timeline import DAY
from bot.service.work import Work
from bot.store.tables import LIVE, PauseRow, PersonRow
from engine.contract import player
from engine.words import did_you_mean, quoted

AWAY_DAYS = 30
MAX_QUIET_HOURS = 12

_TIME = r"(\d{1,2})(?:[:.h]?(\d\d))?\s*(am|pm)?"
_QUIET = re.compile(rf"{_TIME}(?:\s*(?:-|–|—|to|until|,)\s*|\s+){_TIME}")


def preferences(work: Work, user_id: int) -> PersonRow:
    return work.db.get(PersonRow, user_id) or PersonRow(user_id=user_id)


def configure(
    work: Work, user_id: int, zone: str | None, quiet: str | None, dm: bool | None, text_boards: bool | None
) -> PersonRow:
    """Change the settings that are not None."""
    person = preferences(work, user_id)
    if zone is not None:
        person.zone = find_zone(zone)
    if quiet is not None:
        person.quiet_from, person.quiet_to = parse_quiet(quiet)
    person.dm = person.dm if dm is None else dm
    person.text_boards = person.text_boards if text_boards is None else text_boards
    if (zone, quiet, dm, text_boards) != (None, None, None, None):
        work.db.add(person)
    return person


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def find_zone(typed: str) -> str:
    """The IANA name for a zone or its city, in any case."""
    key = "_".join(typed.lower().split())
    exact = [zone for zone in zones() if zone.lower() == key]
    found = exact or [zone for zone in zones() if zone.lower().endswith(f"/{key}")]
    if not found:
        hint = did_you_mean(typed, zones()) or " Pick one from the list, such as Europe/Paris."
        raise Refusal(f"I do not know the time zone {quoted(typed)}.{hint}")
    return found[0]


def parse_quiet(typed: str) -> tuple[int, int] | tuple[None, None]:
    """ "22-7", "10pm to 7:30am" or "off", as minutes after midnight."""
    text = typed.strip().lower()
    if text in ("off", "none", "no"):
        return None, None
    found = _QUIET.fullmatch(text)
    if not found:
        raise Refusal(f"I cannot read {quoted(typed)} as quiet hours. Write them like 22:00-07:00, or “off”.")
    start, end = _minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])
    if not 0 < (end - start) % (24 * 60) <= MAX_QUIET_HOURS * 60:
        raise Refusal(
            f"Quiet hours last at most {MAX_QUIET_HOURS} hours. Use the 24-hour clock, or am and pm."
        )
    return start, end


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    if int(hour) > (12 if half else 24) or int(minute or 0) > 59:
        raise Refusal(f"{hour}:{minute or '00'}{half or ''} is not a time of day.")
    hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour) % 24
    return hours * 60 + int(minute or 0)


def absence(work: Work, user_id: int) -> tuple[float | None, float]:
    """When the person's present absence ends, and the days of allowance that they have left."""
    year_ago = work.now - 365 * DAY
    pauses = _absences_since(work, user_id, year_ago)
    used = sum(pause.end - max(pause.start, year_ago) for pause in pauses)
    return next((pause.end for pause in pauses if pause.end > work.now), None), AWAY_DAYS - used / DAY


def go_away(work: Work, user_id: int, days: int) -> None:
    """Stop the person's clocks for `days` from now. 0 brings them back, and unused time is kept."""
    current = _absences_since(work, user_id, work.now)
    if not days and not current:
        raise Refusal("You are not away.")
    for pause in current:
        pause.end = work.now
    left = absence(work, user_id)[1]
    if days > left + 1e-6:
        raise Refusal(f"You have {left:.1f} of your {AWAY_DAYS} days a year left.")
    until = work.now + days * DAY
    if days:
        work.db.add(PauseRow(user_id=user_id, start=work.now, end=until))
    for stored in finding.matches_of(work, user_id, LIVE):
        seats = stored.seats_of(user_id)
        for seat in seats:
            clocks.schedule(work, seat)
        news = f"is away until <t:{until:.0f}:f>, with their clock stopped" if days else "is back"
        if len(stored.people) > 1:
            letters.announce(work, stored, f"{player(seats[0].seat)} {news}.")


def _absences_since(work: Work, user_id: int, moment: float) -> list[PauseRow]:
    return list(work.db.exec(select(PauseRow).where(PauseRow.user_id == user_id, PauseRow.end > moment)))
