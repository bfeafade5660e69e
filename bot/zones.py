"""Time zones as people write them.

A zone is stored under a name without spaces: an IANA name, or a fixed offset such as "UTC+05:30".
"""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import fuzz, process

from bot.errors import Refusal
from engine.core.words import listed, quoted

MAX_SUGGESTIONS = 25

# What the tz database does not hold: the zone that people mean by an abbreviation, which is the first here
# to use it ("EST" is New York's clock all year), and the names of regions and of cities with no zone.
# Babel would not replace it: its 36 MB hold under half of these names.
_COMMON_NAMES = {
    "UTC": "GMT, Z, Zulu",
    "America/Los_Angeles": "Pacific, PT, California, San Francisco, Seattle, LA",
    "America/Denver": "Mountain, MT",
    "America/Chicago": "Central, CT, Texas, Dallas, Houston",
    "America/New_York": "Eastern, ET, NYC, Boston, Miami, Atlanta, Washington DC",
    "America/Sao_Paulo": "Brasilia, BRT, Rio de Janeiro",
    "Europe/London": "UK, British, United Kingdom, England, Scotland, Wales",
    "Europe/Paris": "Central European",
    "Europe/Berlin": "Mitteleuropa, MEZ, MESZ, Munich, Hamburg, Frankfurt",
    "Europe/Athens": "Eastern European",
    "Europe/Moscow": "Moscow, St Petersburg",
    "Asia/Kolkata": "India, Delhi, New Delhi, Mumbai, Bengaluru, Bangalore, Chennai",
    "Asia/Shanghai": "China, Beijing",
    "Asia/Tokyo": "Japan, Osaka",
    "Australia/Sydney": "Australian Eastern, AET",
    "Australia/Adelaide": "Australian Central",
    "Australia/Perth": "Australian Western",
    "Australia/Brisbane": "Queensland",
    "Pacific/Auckland": "New Zealand, NZT, NZ, Wellington",
    "Pacific/Honolulu": "Hawaii",
    "America/Anchorage": "Alaska",
    "America/Phoenix": "Arizona",
    "America/Halifax": "Atlantic",
    "America/St_Johns": "Newfoundland",
    "America/Argentina/Buenos_Aires": "Argentina, ART",
    "Europe/Dublin": "Irish",
    "Europe/Lisbon": "Western European, Portugal",
    "Europe/Madrid": "Spain, Barcelona",
    "Europe/Kyiv": "Ukraine",
    "Africa/Lagos": "West Africa",
    "Africa/Maputo": "Central Africa",
    "Africa/Nairobi": "East Africa",
    "Africa/Johannesburg": "South Africa, Cape Town",
    "Asia/Jerusalem": "Israel, Tel Aviv",
    "Asia/Dubai": "Gulf, GST, UAE",
    "Asia/Karachi": "Pakistan",
    "Asia/Bangkok": "Indochina, ICT, Hanoi",
    "Asia/Jakarta": "Western Indonesia",
    "Asia/Singapore": "Singapore, SGT",
    "Asia/Hong_Kong": "Hong Kong",
    "Asia/Manila": "Philippines, PHT",
    "Asia/Seoul": "Korea, South Korea",
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2}?)(?:[:.h]?([0-5]\d)|[.,](5|75|0)|h)?")
_WIDEST = range(-12 * 60, 14 * 60 + 1, 15)
_EXAMPLES = "Give a large city near you, such as Paris, or an offset, such as UTC+2."


def find_zone(typed: str) -> str:
    """The name to store for an offset, a common name, an IANA name, a city or a country."""
    # A suggestion's label explains itself in brackets, and a phone may send it back whole.
    for text in (typed, re.sub(r"\(.*?\)", "", typed), typed.partition(",")[0]):
        if found := _offset_name(text) or _names().get(_key(text)):
            return found
    if choices := _countries().get(_key(typed)):
        cities = [name.rpartition("/")[2].replace("_", " ") for name in choices[:4]]
        raise Refusal(
            f"{quoted(typed)} has several time zones. Give a city in yours, such as {listed(cities, 'or')}."
        )
    if _OFFSET.fullmatch(_compact(typed)):
        raise Refusal(f"No clock is set to {quoted(typed)}. Offsets run from UTC−12 to UTC+14.")
    hint = next((f"Did you mean {name}?" for name in _close_names(typed)), _EXAMPLES)
    raise Refusal(f"I do not know the time zone {quoted(typed)}. {hint}")


def zone(name: str) -> tzinfo:
    """Open a stored name."""
    return (datetime.strptime(name, "UTC%z").tzinfo or UTC) if ":" in name else ZoneInfo(name)


def label(name: str) -> str:
    """A stored name as a person would write it. `find_zone` reads it back as the same clock."""
    # IANA's "Etc/GMT-2" is two hours east, and its "EST" never changes for summer.
    if name.startswith("Etc/") or "/" not in name:
        winter, summer = _offsets(name)
        if winter == summer:
            hours, minutes = divmod(abs(winter), 60)
            written = f"UTC{'−' if winter < 0 else '+'}{hours}" + (f":{minutes:02}" if minutes else "")
            return written if winter else "UTC"
    return name


def suggestions(typed: str) -> list[tuple[str, str]]:
    """Labels and values for what has been typed so far, the likeliest first."""
    wanted = _key(typed)
    if offset := _offset_name(typed):
        # An offset stands still when the clocks change, so places that share it follow.
        minutes = _offsets(offset)[0]
        found = [offset, *(name for name in _COMMON_NAMES if minutes in _offsets(name))]
    else:
        spellings = [(_key(word), name) for name in _COMMON_NAMES for word in _common_names(name)]
        spellings += _names().items()
        spellings += [(country, name) for country, names in _countries().items() for name in names]
        found = [name for key, name in spellings if key == wanted]
        found += [name for key, name in spellings if key.startswith(wanted)]
        found += [name for key, name in spellings if wanted in key]
    labels: dict[str, str] = {}
    for name in dict.fromkeys(found or _close_names(typed)):
        also = ", ".join(_common_names(name)[:2])
        labels.setdefault(f"{label(name)} ({also})" if also else label(name), name)
        if len(labels) == MAX_SUGGESTIONS:
            break
    return list(labels.items())


def _compact(text: str) -> str:
    return re.sub("[−–—‐]", "-", "".join(unicodedata.normalize("NFKC", text).lower().split()))


def _offset_name(text: str) -> str | None:
    written = _OFFSET.fullmatch(_compact(text))
    if not written:
        return None
    sign, hours, minutes, fraction = written.groups()
    total = int(hours) * 60 + int(minutes or 0) + round(float(f"0.{fraction or 0}") * 60)
    if int(f"{sign}{total}") not in _WIDEST:
        return None
    return f"UTC{sign}{total // 60:02}:{total % 60:02}" if total else "UTC"


def _key(text: str) -> str:
    """Without case, accents, punctuation, or the "Standard Time" of "Pacific Standard Time"."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    words = re.findall(r"[a-z0-9]+|[+-](?=\d)", plain)
    return "".join(word for word in words if word not in ("standard", "daylight", "summer", "time"))


def _seasons(name: str) -> list[datetime]:
    return [datetime(datetime.now(UTC).year, month, 15, tzinfo=zone(name)) for month in (1, 7)]


def _offsets(name: str) -> tuple[int, int]:
    """Minutes east of UTC, this January and this July."""
    january, july = (moment.utcoffset() or timedelta() for moment in _seasons(name))
    return january // timedelta(minutes=1), july // timedelta(minutes=1)


def _common_names(name: str) -> list[str]:
    """Its region's name, its abbreviations with the standard one first, and the rest."""
    if name not in _COMMON_NAMES:
        return []
    region, *others = _COMMON_NAMES[name].split(", ")
    seasons = sorted(_seasons(name), key=lambda moment: bool(moment.dst()))
    letters = (short for moment in seasons if (short := moment.tzname() or "").isalpha() and short != name)
    return [region, *dict.fromkeys(letters), *others]


def _close_names(typed: str) -> list[str]:
    """The place that was probably meant, if there is one."""
    close = process.extractOne(_key(typed[:80]), list(_names()), scorer=fuzz.ratio, score_cutoff=75)
    return [_names()[close[0]]] if close and "/" in label(_names()[close[0]]) else []


@cache
def _countries() -> dict[str, list[str]]:
    """Each country's zones, one for each different clock."""

    def rows(table: str) -> list[list[str]]:
        lines = files("tzdata.zoneinfo").joinpath(table).read_text(encoding="utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    clocks: dict[str, dict[tuple[int, int], str]] = {}
    for code, _, name, *_ in rows("zone.tab"):
        clocks.setdefault(code, {}).setdefault(_offsets(name), name)
    found = {_key(name): list(clocks[code].values()) for code, name in rows("iso3166.tab") if code in clocks}
    return found | dict.fromkeys(("us", "usa", "america"), found["unitedstates"])


@cache
def _names() -> dict[str, str]:
    """Every spelling that means one zone."""
    spellings = [(word, name) for name in _COMMON_NAMES for word in _common_names(name)]
    every = sorted(available_timezones() - {"localtime", "Factory"})
    spellings += [(name, name) for name in every]
    spellings += [(country, names[0]) for country, names in _countries().items() if len(names) == 1]
    spellings += [(name.rpartition("/")[2], name) for name in every if not name.startswith("Etc/")]
    found: dict[str, str] = {}
    for spelling, name in spellings:
        found.setdefault(_key(spelling), name)
    return found
