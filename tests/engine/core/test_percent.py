import pytest

from engine.core.words import percent


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (0.004, "<1%"),
        (0.01, "1%"),
        (0.416, "42%"),
        (0.99, "99%"),
        (0.999, ">99%"),
        (1 - 1e-15, "100%"),
        (1, "100%"),
    ],
)
def test_only_what_is_certain_is_shown_as_certain(chance, shown):
    assert percent(chance) == shown
