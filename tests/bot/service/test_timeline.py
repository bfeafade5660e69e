from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.service.timeline import QuietHours, Timeline
from bot.values import HOUR

NIGHTS = QuietHours("America/New_York", 22 * 60, 6 * 60)


def at(*moment):
    return datetime(*moment, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("evening", "hours"), [((2026, 3, 8, 3), 7), ((2026, 11, 1, 2), 9), ((2026, 6, 2, 2), 8)]
)
def test_quiet_hours_follow_the_wall_clock(evening, hours):
    assert NIGHTS.ends_at(at(*evening)) == at(*evening) + hours * HOUR
    assert NIGHTS.ends_at(at(*evening) - 1) is None


def test_pauses_that_overlap_count_once():
    assert Timeline(None, [(10, 30), (20, 40), (22, 25)]).after(0, 15) == 45


@given(
    st.integers(0, 10**7),
    st.integers(1, 10**6),
    st.lists(st.tuples(st.integers(0, 10**7), st.integers(0, 10**6))),
)
def test_a_deadline_leaves_exactly_the_time_allowed(start, allowed, pauses):
    timeline = Timeline(NIGHTS, [(begin, begin + length) for begin, length in pauses])
    deadline = timeline.after(start, allowed)
    assert timeline.between(start, deadline) == allowed
    assert timeline.between(start, deadline - 1) == allowed - 1
