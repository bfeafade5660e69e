"""What stands beside a choice, and a close look at a card."""

from random import Random

import pytest

from engine.core.act import Act
from engine.whisperer.players.candidates import candidates
from engine.whisperer.rules.actions import Raid
from engine.whisperer.text.consequences import consequences, tried
from tests.engine.whisperer.support import devotion, duel, offered, play, random_matches, side


@pytest.mark.parametrize(
    ("own", "water", "warning"),
    [("", 8, "Water −3"), ("", 2, "Water −2"), ("", 0, ""), ("kettle-spirit", 8, ""), ("prism", 8, "")],
)
def test_the_fall_in_devotion_is_the_true_one(own, water, warning):
    match = duel(own, hand="salamander hermit-crab", total=devotion(8, water=water))
    assert offered(match, "play salamander").warning == warning


def test_another_elements_fall_is_named_when_it_prices_a_card_out():
    warnings = [
        offered(duel(hand="ash-hound iron-snail", total=devotion(total)), "play ash-hound").warning
        for total in (2, 3)
    ]
    assert warnings == ["Earth −1", ""]


@pytest.mark.parametrize(
    ("position", "action", "warning"),
    [
        ({"hand": "raise-the-dead"}, "play raise-the-dead", "no such soul in the graveyard"),
        (
            {"hand": "raise-the-dead", "graveyard": "kraken"},
            "play raise-the-dead",
            "no such soul in the graveyard",
        ),
        ({"hand": "gravedigger"}, "play gravedigger", "no such soul in the graveyard"),
        ({"hand": "sinister-pact", "life": 4}, "play sinister-pact", "you lose 3 life"),
        ({"hand": "sinister-pact", "life": 3}, "play sinister-pact", "loses you the match"),
        ({"hand": "pearl-diver", "deck": ""}, "play pearl-diver", "you lose 1 life, your deck is empty"),
        ({"hand": "earthquake", "life": 2, "foe": side(life=2)}, "play earthquake", "draws the match"),
        (
            {"hand": "earthquake", "own": "wisp", "enemy": "wisp"},
            "play earthquake",
            "you lose 2 life, A1 falls",
        ),
        ({"hand": "bottled-message " * 8}, "play bottled-message", "a full hand loses 1 card"),
        ({"hand": "bell-ringer", "own": "wisp " * 7}, "play bell-ringer", "no room for Wisp"),
        ({"hand": "tidal-wave"}, "play tidal-wave", "there is no enemy soul"),
        ({"hand": "forge-smith"}, "play forge-smith", "its effect has no target"),
        ({"hand": "hermit-crab kraken", "fresh": "kraken"}, "play hermit-crab", "ends High-Tide for Kraken"),
        ({"own": "windmill"}, "use windmill", "nothing to refill"),
        ({"hand": "spark", "own": "thunderhead", "enemy": "wisp"}, "play spark b1", "Spark loses its target"),
        ({"hand": "spark", "enemy": "powder-keg", "life": 2}, "play spark b1", "loses you the match"),
        ({"own": "cloud-giant wisp", "enemy": "powder-keg"}, "attack a1 b1", "you lose 2 life, A2 falls"),
        ({"own": "ash-hound", "enemy": "widow-spider-1"}, "attack a1 b1", "A1 falls"),
        ({"own": "iron-snail", "enemy": "widow-spider"}, "attack a1 b1", "A1 falls"),
        (
            {"own": "cloud-giant", "enemy": "ember-moth", "life": 1},
            "attack a1 b1",
            "perhaps loses you the match",
        ),
        ({"hand": "ghoul", "own": "iron-snail"}, "play ghoul", "a soul must leave your battlefield"),
        ({"hand": "ghoul", "own": "iron-snail", "graveyard": "kraken"}, "play ghoul", ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_a_choice_would_cost_is_said(position, action, warning):
    option = offered(duel(**position), action)
    assert option.warning == warning
    assert bool(option.question) == (warning in ("loses you the match", "draws the match"))


def test_an_area_says_whom_it_hits_and_who_is_safe():
    match = play(duel(enemy="wisp iron-snail hermit-crab", hand="amber-prison wildfire"), "amber prison b3")
    option = offered(match, "play wildfire")
    assert option.warning == "B3 safe in Stasis"
    assert option.note.startswith("Deals 2 to the opponent, destroys B1, B2 becomes 2/2.")


@pytest.mark.parametrize(
    ("own", "enemy", "note"),
    [
        ("cloud-giant", "phoenix", "Destroys B1, A1 becomes 6/1, they get B1 Firebird 3/2."),
        ("cloud-giant", "elder-oak ash-hound-2", "Destroys B1, destroys B2, A1 becomes 6/2."),
        ("ember-moth", "cinder-imp wisp", "Destroys B1, then you aim Ember Moth."),
        ("cloud-giant wisp", "bramble-hedgehog", "Destroys B1, the rest is random."),
    ],
)
def test_a_fight_is_followed_through_what_it_sets_off(own, enemy, note):
    assert offered(duel(own, enemy), "attack a1 b1").note == note


def test_a_sacrifice_says_which_soul_leaves_the_battlefield():
    match = duel("ash-hound", hand="wraith", graveyard="ash-hound")
    labels = [option.label for option in match.choices(0, ("play", "wraith")).options]
    assert labels == ["Ash Hound (graveyard)", "A1 Ash Hound 3/2"]
    assert offered(match, "play wraith ash-hound").warning == ""
    assert offered(match, "play wraith a1").warning == "leaves the battlefield"
    step = match.choices(0, ("play", "wraith", "ash-hound", "a1"))
    assert "A1 Ash Hound from your battlefield; Ash Hound from your graveyard" in step.prompt
    assert offered(match, "play wraith ash-hound a1 ").warning == "A1 Ash Hound leaves play"


@pytest.mark.parametrize(
    ("position", "action", "gist"),
    [
        ({"own": "cloud-giant", "enemy": "wisp"}, "charge b1", "kills it"),
        ({"own": "ash-hound", "enemy": "ash-hound"}, "charge b1", "both fall"),
        ({"own": "wisp", "enemy": "kraken"}, "charge b1", "leaves 6/5, A1 falls"),
        ({"own": "cloud-giant", "enemy": "powder-keg"}, "charge b1", "kills it, you lose 2 life"),
        ({"own": "ash-hound"}, "charge player", "deals 3"),
        ({"own": "ash-hound", "foe": side(life=3)}, "charge player", "wins"),
        ({"hand": "tidal-wave", "enemy": "wisp wisp"}, "play tidal-wave", "kills 2"),
        ({"hand": "ash-hound"}, "play ash-hound", ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_button_has_the_gist_and_hides_no_cost(position, action, gist):
    assert offered(duel(**position), action).gist == gist


def test_the_quick_forecasts_agree_with_a_trial_and_a_promised_death_comes():
    promised = 0
    for match in (match for positions in random_matches() for match in positions[4:-1:2]):
        rules = match.edition.rules
        field = rules.field(match.state)
        for move in candidates(field) + [Raid()] * bool(field.raiders() and not match.state.stack):
            told = consequences(field, move)
            assert told == tried(field, move)
            after = rules.after(match.state, move, Act.imagined(Random(0)))
            for soul in field.enemies if not after.stack else ():
                if f"destroys {soul.mark}" in told.results:
                    assert soul.piece.uid not in {piece.uid for piece in after.pieces}
                    promised += 1
    assert promised > 50


def test_any_card_in_play_can_be_inspected_with_its_present_numbers():
    match = play(duel("ash-hound-1 war-drum", "iron-snail", hand="featherstep kraken"), "featherstep a1")
    rules, table = match.edition.rules, match.table(None)
    assert [subject.key for subject in rules.subjects(table)] == ["a1", "a.war-drum", "b1"]
    lines = rules.inspect(table, "a1")
    assert lines[1:3] == [
        "Now 6/3, with +2/+2 and Soulwalk from effects, +1/+0 from War Drum and 1 damage.",
        "It has 1 attack left this turn, on B1 or Player 2.",
    ]
    assert lines[3].startswith("Soulwalk: ") and rules.inspect(table, "b1")[-1].endswith("could attack A1.")
    assert "Your souls have +1/+0." in rules.inspect(table, "a.war-drum") and not rules.inspect(table, "b7")
