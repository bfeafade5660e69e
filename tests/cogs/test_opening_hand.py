"""Keeping or changing Whisperer's opening hand from the panel's first screen."""

from benchmarks.thumb import next_tap
from cogs.panel import presses  # noqa: F401 (importing it registers the controls)
from cogs.panel.state import Tap
from cogs.ui.controls import read_control
from tests.panels import panel_of, parts_of, played


def dealt():
    """With Fireball (3), Blazing Ram (4), Deep Miner (4), Phoenix (5) and Tusked Boar (5)."""
    match = played("whisperer")[1]
    return match, [part for part in parts_of(panel_of(match, 0).screen()) if "custom_id" in part]


def test_one_tap_keeps_the_hand_and_the_blue_one_replaces_its_dear_cards():
    match, shown = dealt()
    dear = [card for card in match.state.sides[0].hand if card != "fireball"]
    keep, replace = (next_tap(shown, match, 0, words)[0] for words in (("keep",), ("mulligan", *dear)))
    assert (keep["label"], replace["label"]) == ("Keep hand", "Replace 4 costing 4+")
    assert read_control(keep["custom_id"]).tap is read_control(replace["custom_id"]).tap is Tap.DO
    assert [each["label"] for each in shown if each.get("style") == 1] == [replace["label"]]


def test_any_other_cards_are_picked_on_the_first_screen():
    match, shown = dealt()
    menu, picks = next_tap(shown, match, 0, ("mulligan", "fireball", "phoenix"))
    assert picks == ["fireball", "phoenix"] and menu["max_values"] == 5
