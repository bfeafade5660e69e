"""What stands beside a choice, the dangers of the next turn, and a close look at a card."""

from random import Random

import pytest

from engine.core.act import Act
from engine.whisperer.effects.moves import Raid
from engine.whisperer.forecast import forecast, tried
from engine.whisperer.players.candidates import candidates
from tests.engine.whisperer.support import devotion, duel, play, random_matches, side


def offered(match, action):
    *words, token = action.split()
    return next(option for option in match.choices(0, words).options if option.token == token)


def dangers(match, *words):
    return list(match.edition.rules.dangers(match.table(0), 0, words))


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
    assert bool(option.confirm) == (warning in ("loses you the match", "draws the match"))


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
    buried, standing = match.choices(0, ("play", "wraith")).options
    assert (buried.label, buried.warning) == ("Ash Hound (graveyard)", "")
    assert (standing.label, standing.warning) == ("A1 Ash Hound 3/2", "leaves the battlefield")
    step = match.choices(0, ("play", "wraith", "ash-hound", "a1"))
    assert "A1 Ash Hound from your battlefield; Ash Hound from your graveyard" in step.prompt
    assert step.commit.warning == "A1 Ash Hound leaves play"


def test_the_quick_forecasts_agree_with_a_trial_and_a_promised_death_comes():
    promised = 0
    for match in (match for positions in random_matches() for match in positions[4:-1:2]):
        rules = match.edition.rules
        field = rules.field(match.state)
        for move in candidates(field) + [Raid()] * bool(field.raiders() and not match.state.stack):
            foreseen = forecast(field, move)
            assert foreseen == tried(field, move)
            after = rules.after(match.state, move, Act.imagined(Random(0)))
            for soul in field.enemies if not after.stack else ():
                if f"destroys {soul.mark}" in foreseen.results:
                    assert soul.piece.uid not in {piece.uid for piece in after.pieces}
                    promised += 1
    assert promised > 50


@pytest.mark.parametrize(
    ("own", "enemy", "taken"),
    [
        ("", "ash-hound dragonfly", 7),
        ("", "ash-hound war-drum", 4),
        ("wisp", "ash-hound cloud-giant", 6),
        ("iron-snail", "wraith", 4),
        ("hermit-crab", "magma-titan", 4),
        ("hermit-crab iron-snail", "ash-hound cinder-imp paper-kite cloud-giant", 6),
        ("rattlebones", "wisp wisp cloud-giant", 6),
        ("wisp", "cloud-giant watchmans-brazier", 6),
        ("iron-snail", "volcano", 2),
    ],
)
def test_the_damage_that_could_get_through_next_turn(own, enemy, taken):
    assert (
        f"could take {taken} of your life next turn, leaving you {30 - taken}" in dangers(duel(own, enemy))[0]
    )


def test_danger_says_when_it_is_fatal_or_shielded_and_what_it_leaves_out():
    assert "could take 6 of your life next turn, enough to win" in dangers(duel("", "cloud-giant", life=5))[0]
    assert dangers(duel("wisp", "cloud-giant", foe=side("spark spark"))) == [
        "Player 2's souls could deal 6 in all next turn, but not get past yours. "
        "That leaves out their draw and 2 cards in hand."
    ]


def test_danger_knows_who_will_be_in_stasis():
    assert dangers(play(duel("sands-of-time", "ash-hound"), "use sands of time b1")) == []
    sleeping = play(duel(foe=side("slumbering-bear")), "end", "slumbering bear", "end")
    assert dangers(sleeping) == [] and "could take 5" in dangers(play(sleeping, "end", "end"))[0]


def test_danger_follows_the_action_that_is_about_to_be_committed():
    match = duel("iron-snail", "ash-hound", hand="reaper", graveyard="kraken")
    assert dangers(match, "play", "reaper") and not dangers(match, "play", "reaper", "b1", "kraken")


def test_the_next_draw_is_a_danger_with_an_empty_deck_or_a_full_hand():
    assert dangers(duel(deck="", fatigue=2)) == ["Your deck is empty: your next draw costs 3 life."]
    assert "hand is full" in dangers(duel(hand="kraken " * 8))[0] and dangers(duel()) == []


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
