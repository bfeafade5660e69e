"""The defaults for a game with nothing hidden, by way of the example game."""

import pytest

from engine import IllegalAction
from engine.core.contract import UnfinishedAction
from engine.registry import GAMES, all_games
from images.registry import PAINTERS
from tests.example_game.hosting import registered
from tests.example_game.rules import State
from tests.support import match_at


@pytest.fixture
def match():
    with registered():
        yield match_at("orchard", State((0, 3, 1, 0, 0, 0, 0, 5)))


def test_the_tree_is_made_from_the_list_of_actions(match):
    assert [(option.label, option.final) for option in match.choices(0).options] == [("Pick", False)]
    assert [option.label for option in match.choices(0, ["pick"]).options] == [
        "b: 3 apples",
        "c: 1 apple",
        "h: 5 apples",
    ]
    assert match.default_action(0) == "pick b"


def test_typed_actions_forgive_case_and_filler(match):
    after = match.play(0, " Pick  the B ")
    assert after.state == State((0, 0, 3, 0, 0, 0, 0, 5), (3, 0), 2)
    assert after.events(None)[-1].text == "Player 1 picks 3 apples from tree b."


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("pick a", "“a” cannot be chosen now. Choose b, c or h."),
        ("shake b c", "“shake” cannot be chosen now. Choose pick."),
        ("pick b c", "Nothing can follow “pick b”."),
    ],
)
def test_a_refusal_names_the_first_wrong_word(match, action, reason):
    with pytest.raises(IllegalAction, match=reason):
        match.play(0, action)


def test_an_unfinished_action_asks_for_the_rest(match):
    with pytest.raises(UnfinishedAction, match="Which one"):
        match.play(0, "pick")


def test_the_example_is_hosted_only_for_the_length_of_a_test():
    before = list(GAMES)
    with registered(3):
        assert [game.id for game in all_games()] == [*before, "orchard", "orchard-2", "orchard-3"]
    assert list(GAMES) == list(PAINTERS) == before
