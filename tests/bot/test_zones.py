from datetime import datetime, timedelta
from string import ascii_lowercase
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.errors import Refusal
from bot.zones import find_zone, label, suggestions, zone


def hours_east(opened):
    """In January and in July."""
    return tuple(
        datetime(2027, month, 15, tzinfo=opened).utcoffset() / timedelta(hours=1) for month in (1, 7)
    )


@pytest.mark.parametrize(
    ("spellings", "hours"),
    [
        (["GMT+2", "UTC+2", "utc + 2", "+2", "+02:00", "+0200", "GMT+2h", "ＵＴＣ＋２"], 2),
        (["UTC−3", "GMT-3", "-03", "UTC –3"], -3),
        (["+05:30", "UTC+5.5", "GMT+530", "UTC+5.30", "UTC+5,5"], 5.5),
        (["UTC+10", "+1000"], 10),
        (["UTC-3:30"], -3.5),
        (["UTC", "gmt", "UTC+0", "GMT-0"], 0),
    ],
)
def test_an_offset_counts_east_of_greenwich(spellings, hours):
    (name,) = {find_zone(typed) for typed in spellings}
    assert hours_east(zone(name)) == (hours, hours) and " " not in name


@pytest.mark.parametrize(
    ("spellings", "hours"),
    [
        (["PST", "pdt", "Pacific", "Pacific Standard Time", "US/Pacific", "los angeles"], (-8, -7)),
        (["EST", "Eastern time", "new york", "America/New_York", "New York, NY"], (-5, -4)),
        (["CET", "CEST", "Paris", "Germany", "Central European Summer Time", "Zürich"], (1, 2)),
        (["IST", "India", "Mumbai"], (5.5, 5.5)),
        (["BST", "UK", "London"], (0, 1)),
        (["AEST", "Sydney"], (11, 10)),
        (["Arizona"], (-7, -7)),
        (["São Paulo"], (-3, -3)),
    ],
)
def test_a_common_name_follows_daylight_saving(spellings, hours):
    assert {typed: hours_east(zone(find_zone(typed))) for typed in spellings} == dict.fromkeys(
        spellings, hours
    )


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Europe/Pariss", "Did you mean Europe/Paris"),
        ("Lodnon", "Did you mean Europe/London"),
        ("UTC+15", "UTC−12 to UTC"),
        ("USA", "several time zones.*New York"),
        ("../../etc/passwd", "such as Paris"),
        ("", "such as Paris"),
        ("🕒", "such as Paris"),
    ],
)
def test_an_unknown_zone_is_refused_with_a_hint(typed, hint):
    with pytest.raises(Refusal, match=hint):
        find_zone(typed)


def test_every_iana_name_keeps_its_meaning_and_its_label_reads_back():
    for name in available_timezones() - {"localtime", "Factory"}:
        assert zone(name) is ZoneInfo(name)
        assert "Etc/" not in label(name)
        assert hours_east(zone(find_zone(label(name)))) == hours_east(zone(name)), name


def test_labels_are_written_as_people_write_them():
    names = ["Etc/GMT-2", "EST", "Etc/UTC", find_zone("+05:30"), "Europe/Paris"]
    assert [label(name) for name in names] == ["UTC+2", "UTC−5", "UTC", "UTC+5:30", "Europe/Paris"]


def test_suggestions_put_the_likeliest_first_and_offer_the_other_meanings():
    def values(typed):
        return [value for _, value in suggestions(typed)]

    assert values("PST")[0] == "America/Los_Angeles" and values("lond")[0] == "Europe/London"
    assert values("IST")[:3] == ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]
    assert suggestions("gmt+2")[0][0] == "UTC+2" and "Europe/Athens" in values("gmt+2")
    assert "America/Toronto" in values("Canada")


@pytest.mark.parametrize("typed", ["", "gmt", "etc", "utc+5:30", "-8", "Lodnon", *ascii_lowercase[::3]])
def test_every_suggestion_is_read_back_by_label_and_by_value(typed):
    offered = suggestions(typed)
    assert 0 < len(offered) <= 25
    for shown, value in offered:
        assert len(shown) <= 100 and "Etc/" not in shown
        assert hours_east(zone(find_zone(shown))) == hours_east(zone(find_zone(value)))
        assert hours_east(zone(find_zone(value))) == hours_east(zone(value))
