"""What a player is offered, and what may be typed."""

from random import Random

import pytest

from engine.cataclysm import GAME
from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.text.lessons import COURSE
from engine.core.contract import Forecast
from engine.play.simulation import Plan, opening, play_as
from tests.engine.cataclysm.support import Skirmish, land, who


def shortcuts(step):
    return {option.label: option.price for option in step.options if not option.group}


def test_destinations_are_offered_by_intent_and_by_height():
    fight = Skirmish(who("davin", "h8", "spark", will=8), villain=who("baruka", "n8"), terrain=land(h11="2"))
    step = fight.step("move")
    assert len(step.options) > 100 and {option.group for option in step.options} == {"", "Low ground"}
    offered = shortcuts(step)
    assert offered["By Baruka: m8"] == offered["Highest: h11"] == "5"
    assert offered["For Spark: j8"] == "2"
    assert len(offered) <= 5


def test_a_few_destinations_are_plain_buttons_with_intents_first():
    step = Skirmish(who("davin", "h8", will=1), villain=who("baruka", "n8")).step("move")
    assert step.options[0].label == "Closer: i8"
    assert len(step.options) == 4 and not any(option.group for option in step.options)


def test_lock_in_takes_one_tap_and_the_library_is_shelved():
    fight = Skirmish(who("davin", "a1", wisdom=7), phase="lock-in")
    root = fight.step()
    assert (root.options[0].token, root.options[0].final) == ("auto", True)
    assert "Frost Lance (" in fight.forecasts()["auto"].note
    library = fight.step("learn").options
    assert [option.token for option in library if not option.group] == ["frost-lance", "firebolt", "starfall"]
    assert {option.group for option in library} == {"", "Force", "Clarity", "Arcana", "Mixed", "REACT"}
    assert fight.play("auto")[0].loadout == ("frost-lance",) and fight.battle.phase == "action"


def test_a_target_shows_its_damage_and_price_and_the_root_says_why_there_is_none():
    fight = Skirmish(who("davin", "a1", "spark", "jab", will=8, wisdom=8), villain=who("zaphis", "c1", hp=5))
    (target,) = fight.step("spark").options
    assert (target.label, target.price, target.final) == ("Spark", "2 Will", True)
    assert fight.forecasts("spark")["zaphis"] == Forecast("defeats", "Zaphis −5 (defeated)")
    assert "Jab (out of reach)" in fight.play("move b2").step().prompt


def test_an_area_offers_its_best_centre_first_and_accepts_only_what_it_offers():
    heroes = who("davin", "e5"), who("nyx", "e7")
    fight = Skirmish(*heroes, villain=who("zaphis", "b6", "volley", will=9), mover=3, terrain=land(d5="#"))
    best = fight.step("volley").options[0]
    assert (best.label, fight.forecasts("volley")["e6"].note) == (
        "Volley at e6",
        "Davin −3 (57 HP); Nyx −3 (57 HP)",
    )
    for tile in set(NAMES) - set(fight.tokens("volley")):
        with pytest.raises(ValueError, match=tile):
            fight.play(f"volley {tile}")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Cast Frost Lance at the Villain", "frost-lance zaphis"),
        ("FROST_LANCE, c1", "frost-lance zaphis"),
        ("fireball Zaphis", "fireball c1"),
        ("mend me", "mend davin"),
        ("Ride the Bolt to E5", "ride-the-bolt e5"),
        ("go to B2", "move b2"),
        ("End turn", "end"),
        ("swap spark for Last Word", "swap spark last-word"),
        ("order Step In 10+", "orders step-in 10"),
    ],
)
def test_typing_is_forgiven(typed, words):
    match = Skirmish(who("davin", "a1"), villain=who("zaphis", "c1")).match
    assert match.parse(0, typed) == tuple(words.split())


def test_every_lesson_comes_up():
    match, rng, taught = (
        opening(Plan("cataclysm", ("normal",) * 2, "lessons", plain=True), 0)[0],
        Random(0),
        set(),
    )
    paused = Skirmish(who("nyx", "a1", will=4), villain=who("zaphis", "c1", "spark", will=4), mover=3)
    moments = [paused.play("orders smoke ask", seat=0).play("spark nyx").match, Skirmish(rotation=15).match]
    moments.append(Skirmish(phase="open", to_play=(0, 1), options={"order": "free"}).match)
    slope = land(a2="1", c1="2")
    hero, above = who("davin", "a1", "spark", will=6), who("zaphis", "c1")
    moments.append(Skirmish(hero, villain=above, terrain=slope, options={"height": "damage"}).match)
    while not match.outcome:
        moments.append(match)
        seat = match.waiting_on[0]
        match = play_as("normal", match, seat, rng)
    for moment in moments:
        view = moment.view(moment.waiting_on[0])
        for option in moment.choices(view.seat).options:
            taught |= {lesson.key for lesson in GAME.lessons(view.rules, view.table, (option.token,))}
    assert taught == set(COURSE.lessons)


@pytest.mark.parametrize(
    ("villain", "cause", "reason"),
    [("g1", "c1 blocks sight", "hill on c1 blocks"), ("i1", "out of reach", "out of reach")],
)
def test_an_area_blames_sight_for_an_enemy_that_its_spread_would_cover(villain, cause, reason):
    """Fireball has Reach 5 and spreads 2 further."""
    fight = Skirmish(
        who("nyx", "a1", "fireball", will=9), villain=who("zaphis", villain), terrain=land(c1="1")
    )
    assert f"Fireball ({cause})" in fight.edit(0, will=6).step().prompt
    with pytest.raises(ValueError, match=reason):
        fight.play("fireball")


def test_c21_players_are_told_where_backpedal_leads():
    fight = Skirmish(who("davin", "e5", will=6))
    assert "Backpedal leads back to e5, so it works only from another tile." in fight.forecasts()["end"].note
    assert "Backpedal leads back to e5." in fight.play("move e7").forecasts()["end"].note
    assert "Backpedal leads back to e5." in fight.match.describe(None)


def test_the_likely_action_is_the_hardest_blow_then_the_way_to_one_then_the_end():
    def likely(fight):
        return fight.step().likely

    hero, height = who("davin", "a1", "spark", will=6), {"height": "damage"}
    near = Skirmish(hero, villain=who("zaphis", "c1"), options=height)
    assert (
        likely(Skirmish(hero, villain=who("zaphis", "c1"), terrain=land(a2="1"), options=height)) == "climb"
    )
    assert likely(near) == "spark" and likely(near.play("spark zaphis")) == "end"
    assert likely(Skirmish(hero, villain=who("zaphis", "g1"))) == "approach"
    assert likely(Skirmish(hero)) == "move"


def test_help_for_an_ally_is_offered_however_far_the_enemy_is():
    assert "mend" in Skirmish(who("davin", "a1", "mend", will=3)).tokens()
