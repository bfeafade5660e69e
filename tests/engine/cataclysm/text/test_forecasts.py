"""What a player is told before choosing: forecasts, moving into reach and Inspect."""

from random import Random

import pytest

from engine import IllegalAction
from tests.engine.cataclysm.support import Skirmish, fought_matches, land, who


def notes(fight, *words):
    return {token: forecast.note for token, forecast in fight.forecasts(*words).items()}


@pytest.mark.parametrize(
    ("villain", "card", "hero", "note"),
    [
        ("fosfor", "spark", {}, "Sefa −3 (57 HP), Burn 2"),
        ("zaphis", "heavy-blow", {"shield": 5}, "Sefa −3 (57 HP), shield took 5"),
        ("zaphis", "heavy-blow", {"shield": 9}, "Sefa shield took 8"),
        ("zaphis", "shield-bash", {}, "Sefa −6 (54 HP), pushed to h5"),
        ("zaphis", "soul-cut", {"hp": 5}, "Sefa −6 (defeated); Zaphis +2 (62 HP)"),
        ("zaphis", "quarry", {"effects": [("expose", 30, 2)]}, "It would change nothing"),
        ("zaphis", "spark", {"will": 2}, "Sefa −3 (57 HP); may draw Parry"),
    ],
)
def test_a_forecast_tells_all_that_would_happen(villain, card, hero, note):
    attacker = who(villain, "e5", card, will=9)
    fight = Skirmish(who("sefa", "g5", "parry", **hero), villain=attacker, mover=3, terrain=land(i5="#"))
    assert notes(fight, card) == {"sefa": note}


def test_an_area_and_a_burst_say_who_is_hidden_from_them():
    villain = who("zaphis", "e5", "fireball", "thunderclap", will=9)
    fight = Skirmish(
        who("sefa", "f3"), who("nyx", "g5"), villain=villain, mover=3, terrain=land(f5="1", f2="#")
    )
    assert notes(fight, "fireball")["f4"] == "Sefa −4 (56 HP); Nyx hidden from you"
    assert notes(fight)["thunderclap"] == "Sefa −4 (56 HP); Nyx hidden from you"


def test_whoever_is_asked_to_react_is_told_of_fosfors_burn():
    fight = Skirmish(who("nyx", "g5", will=1), villain=who("fosfor", "e5", "spark", will=9), mover=3)
    assert (
        notes(fight.play("orders smoke ask", seat=0).play("spark nyx"))["decline"] == "Nyx −3 (57 HP), Burn 2"
    )


def test_each_destination_names_the_cards_in_reach_that_the_will_left_pays_for():
    """Spark costs 2 and has Reach 4; Heavy Blow costs 4 and has Reach 2."""
    me = who("davin", "a1", "spark", "heavy-blow", will=8)
    found = notes(Skirmish(me, villain=who("baruka", "g1"), terrain=land(f2="1")), "move")
    assert [found[tile].partition("In reach: ")[2] for tile in ("b1", "c1", "e1", "f1", "e3")] == [
        "",
        "Spark 2",
        "Spark 2, Heavy Blow 7",
        "Spark 2",
        "",
    ]


def test_moving_into_reach_takes_the_cheapest_tile_and_then_attacks():
    fight = Skirmish(who("davin", "a1", "spark", will=5), villain=who("zaphis", "g1"))
    (option,) = fight.step("approach").options
    assert (option.label, option.price, notes(fight, "approach")[option.token]) == (
        "To c1, Spark",
        "2+2 Will",
        "From c1 (danger 19): Zaphis −3 (57 HP)",
    )
    fight.play("Approach Spark")
    assert (fight.at(0), fight[0].will, fight[3].hp, "move" in fight.tokens()) == ("c1", 1, 57, False)


@pytest.mark.parametrize(
    ("will", "at", "action", "reason"),
    [
        (3, "g1", "approach spark zaphis", "No move reaches Zaphis and leaves the Will for Spark"),
        (9, "c1", "approach spark at the Villain", "already in reach"),
        (9, "g1", "approach mend maren", "not an attack"),
        (9, "g1", "approach jab zaphis", "not in your loadout"),
    ],
)
def test_moving_into_reach_is_refused_with_the_cause(will, at, action, reason):
    with pytest.raises(IllegalAction, match=reason):
        Skirmish(who("davin", "a1", "spark", "mend", will=will), villain=who("zaphis", at)).play(action)


def acting_positions(count):
    found = [each for played in fought_matches() for each in played if each.state.battle.phase == "action"]
    return Random(0).sample(found, count)


def test_moving_into_reach_costs_the_least_that_any_move_and_the_same_attack_would():
    checked = 0
    for match in acting_positions(150):
        seat = match.waiting_on[0]
        if "approach" not in {option.token for option in match.choices(seat).options}:
            continue
        for option in match.choices(seat, ("approach",)).options:
            card, victim = option.token.split("/")
            if match.edition.rules.settings.abilities[card].target == "enemy":
                costs = []
                for move in match.choices(seat, ("move",)).options:
                    try:
                        costs.append(
                            (
                                match.play(seat, f"move {move.token}").play(seat, f"{card} {victim}"),
                                move.cost,
                            )[1]
                        )
                    except IllegalAction:
                        continue
                assert option.price.startswith(f"{min(costs)}+")
                checked += 1
    assert checked > 10


def test_ending_a_turn_with_nothing_done_asks_first():
    def asks(fight):
        return fight.forecasts()["end"].question

    assert asks(Skirmish(who("davin", "a1", will=5)))
    assert not asks(Skirmish(who("davin", "a1", will=5)).play("move a2"))
    assert not asks(Skirmish(who("davin", "a1", will=0)))


def test_labels_are_short_and_steps_have_titles():
    for match in (*acting_positions(40), *fought_matches()[1][:12]):
        seat = match.waiting_on[0]
        root = match.choices(seat)
        for step in (root, *(match.choices(seat, (option.token,)) for option in root.options)):
            assert step.title or not step.options
            assert all(len(option.label) <= 32 for option in step.options)


@pytest.mark.parametrize(
    ("hp", "note"),
    [
        (8, "Zaphis −8 (defeated)"),
        (12, "Zaphis −8 (4 HP); a critical (15%) defeats Zaphis"),
        (13, "Zaphis −8 (5 HP)"),
    ],
)
def test_m79_a_forecast_gives_the_chance_of_a_critical_that_would_decide_it(hp, note):
    fight = Skirmish(who("davin", "a1", "heavy-blow", will=4, critical=2), villain=who("zaphis", "c1", hp=hp))
    assert notes(fight, "heavy-blow") == {"zaphis": note}


@pytest.mark.parametrize(("hp", "warning"), [(8, "a reaction could defeat you"), (9, "")])
def test_m81_an_attack_says_when_the_reaction_that_it_draws_could_be_fatal(hp, warning):
    """Riposte deals 5, and 8 on a critical."""
    fight = Skirmish(who("sefa", "a1", "jab", will=2, hp=hp), villain=who("zaphis", "a2", "riposte", will=2))
    assert fight.forecasts("jab")["zaphis"].warning == warning


def test_anyone_can_inspect_a_whole_sheet_with_present_numbers_but_only_their_own_orders():
    villain = who("fosfor", "c1", "starfall", willpower=12, effects=[("weaken", 50, 1)])
    fight = Skirmish(who("davin", "a1", effects=[("guard", 50, 1)]), villain=villain)
    rules, watching = fight.rules, fight.match.table(None)
    assert {"fosfor", "davin", "fosfor/starfall", "davin/echo"} <= {
        each.key for each in rules.subjects(watching)
    }
    sheet = rules.inspect(watching, "fosfor")
    assert "Starfall: 9 damage, Burn 2, Reach 6 (5 Will)." in sheet
    assert "Weaken 50% for 1 turn: deals 50% less damage." in sheet
    assert "Davin 5" in rules.inspect(watching, "fosfor/starfall")[-1]
    assert "Your order" not in str(sheet) and "Your order" in str(
        rules.inspect(fight.match.table(3), "fosfor")
    )
    assert rules.inspect(watching, "nobody") == []


def test_every_subject_and_danger_can_be_told_from_set_up_to_the_end():
    for match in (
        *fought_matches()[0][:6],
        *fought_matches()[1][::25],
        *(each[-1] for each in fought_matches()),
    ):
        rules, table = match.edition.rules, match.table(0)
        assert all(rules.inspect(table, subject.key) for subject in rules.subjects(table))
        assert len(rules.dangers(table, 0, ())) <= 4


@pytest.mark.parametrize(
    ("typed", "tile"), [("E5", "e5"), (" o 15 ", "o15"), ("p1", None), ("a16", None), ("", None)]
)
def test_a_note_can_mark_any_tile(typed, tile):
    assert Skirmish().rules.place(typed) == tile
