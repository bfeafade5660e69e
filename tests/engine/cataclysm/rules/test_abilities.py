"""What every card, Talent and Special does. Expected values are worked from the cards' printed numbers."""

import pytest
from msgspec.structs import astuple

from engine import IllegalAction
from engine.cataclysm import GAME
from tests.engine.cataclysm.support import Skirmish, land, who

SKILLS = (4, 8, 12)
"""Force, Clarity and Arcana all differ, so that scaling with the wrong one shows."""
ME, FRIEND, FOE = 0, 1, 3

# The user is on e5 with 30 HP, a friend on e7 with 30, and the Villain on g5 with 100, or on f5 for a Jab.
ACTIVE = {
    "jab f5": (2, {FOE: 100 - (4 + 1)}),
    "heavy-blow zaphis": (4, {FOE: 100 - (8 + 2)}),
    "skullsplitter zaphis": (6, {FOE: 100 - (8 + 4)}),
    "shield-bash zaphis": (3, {FOE: (100 - (6 + 1), "i5")}),
    "whirlwind": (4, {FOE: 100 - (5 + 2)}),
    "lunge zaphis": (4, {FOE: 100 - (4 + 2), ME: "f5"}),
    "hamstring zaphis": (3, {FOE: (100 - (6 + 1), [("slow", 3, 1)])}),
    "sunder zaphis": (3, {FOE: (100 - (4 + 1), [("expose", 15, 1)])}),
    "last-word zaphis": (4, {FOE: 100 - (5 + 2)}),
    "second-wind": (3, {ME: 30 + 4 + 1}),
    "dig-in": (2, {ME: [("guard", 30, 2)]}),
    "snap-shot zaphis": (2, {FOE: 100 - (2 + 2)}),
    "longshot zaphis": (4, {FOE: 100 - (4 + 4)}),
    "deadeye zaphis": (6, {FOE: 100 - (5 + 8)}),
    "volley f5": (4, {FOE: 100 - (3 + 4)}),
    "pinning-shot zaphis": (3, {FOE: (100 - (4 + 2), [("slow", 3, 1)])}),
    "bodkin zaphis": (4, {FOE: 100 - (5 + 4)}),
    "parting-shot zaphis": (3, {FOE: 100 - (4 + 2), ME: "c5"}),
    "ramshot zaphis": (3, {FOE: (100 - (3 + 2), "i5")}),
    "gust zaphis": (3, {FOE: (100 - (3 + 3), "i5")}),
    "quarry zaphis": (2, {FOE: [("expose", 20, 1)]}),
    "spark zaphis": (2, {FOE: 100 - (3 + 3)}),
    "firebolt zaphis": (4, {FOE: (100 - (3 + 6), [("burn", 2, 2)])}),
    "fireball f6": (6, {FOE: 100 - (4 + 9)}),
    "frost-lance zaphis": (4, {FOE: (100 - (4 + 6), [("slow", 2, 1)])}),
    "starfall zaphis": (6, {FOE: 100 - (9 + 9)}),
    "wither zaphis": (3, {FOE: [("burn", 3, 3), ("weaken", 10, 1)]}),
    "mend e7": (3, {FRIEND: 30 + 4 + 3}),
    "renew e7": (2, {FRIEND: [("regen", 2, 3)]}),
    "ward e7": (3, {FRIEND: {"shield": 4 + 3}}),
    "blink b3": (4, {ME: "b3"}),
    "hatchet zaphis": (3, {FOE: 100 - (5 + 3)}),
    "harpoon zaphis": (4, {FOE: (100 - (6 + 3), "f5")}),
    "soul-cut zaphis": (4, {FOE: 100 - (6 + 4), ME: 30 + 4}),
    "thunderclap": (4, {FOE: (100 - (4 + 4), "i5")}),
    "rally": (3, {ME: [("empower", 20, 2)], FRIEND: [("empower", 20, 1)]}),
    "cinder-dart zaphis": (3, {FOE: (100 - (2 + 5), [("burn", 2, 2)])}),
    "mind-spike zaphis": (5, {FOE: (100 - (2 + 5), [("sap", 2, 1)])}),
    "challenge zaphis": (2, {FOE: ("f5", [("weaken", 10, 1)])}),
    "grapnel c4": (2, {ME: "c4"}),
    "bless e7": (2, {FRIEND: [("inspire", 2, 1)]}),
    "absolve e7": (2, {FRIEND: 33}),
    "switch e7": (1, {ME: "e7", FRIEND: "e5"}),
    "blood-price": (1 - 4, {ME: 26}),
    "pounce zaphis": (2, {ME: "f5"}),
}
# The same places, with the Villain to act.
VILLAINOUS = {
    "heat-haze": (2, {ME: [("weaken", 15, 1)]}),
    "landslide e5": (2, {ME: "f5"}),
    "tremor": (2, {ME: (28, [("slow", 2, 1)]), FRIEND: (28, [("slow", 2, 1)])}),
    "ride-the-bolt k6": (2, {FOE: "k6"}),
    "gale": (2, {ME: (28, "b5")}),
}
# The Villain attacks with a Heavy Blow (10 damage, Reach 2), or at the friend with a Starfall (18).
REACTS = {
    "parry": (2, {ME: 25}),
    "riposte": (2, {ME: 20, FOE: 100 - (5 + 1)}),
    "return-fire": (2, {ME: 20, FOE: 100 - (3 + 2)}),
    "tumble": (3, {ME: "c5"}),
    "aegis": (2, {ME: 20 + 3 + 3}),
    "falter": (2, {ME: 21, FOE: [("weaken", 12, 2)]}),
    "repel": (4, {FOE: "i5"}),
    "smoke": (1, {ME: 24}),
    "overwatch": (2, {FRIEND: 12, FOE: 100 - (3 + 2)}),
    "step-in": (1, {ME: 12}),
}
OWNERS = {talent.id: each.id for each in GAME.content().characters for talent in each.talents}


def arena(ability, *villains_cards, mover=ME):
    owner = OWNERS.get(ability, "maren")
    cards = () if ability in OWNERS else (ability,)
    hero, villain = ("maren", owner) if mover == FOE and not villains_cards else (owner, "zaphis")
    return Skirmish(
        who(hero, "e5", *cards, hp=30, will=9, skills=SKILLS),
        who("tova" if hero == "sefa" else "sefa", "e7", hp=30),
        villain=who(
            villain, "f5" if ability == "jab" else "g5", *villains_cards, hp=100, will=9, skills=SKILLS
        ),
        mover=mover,
    )


def facts(fight, seat):
    fighter = fight[seat]
    conditions = [astuple(condition) for condition in fighter.conditions]
    return {"hp": fighter.hp, "at": fight.at(seat), "conditions": conditions, "shield": fighter.shield}


def assert_only_changes(fight, action, changes):
    """A number is HP, a string a tile and a list the lasting effects. All else must stay as it was."""
    expected = {seat: facts(fight, seat) for seat in (ME, FRIEND, FOE)}
    for seat, change in changes.items():
        for part in change if isinstance(change, tuple) else (change,):
            key = {int: "hp", str: "at", list: "conditions"}.get(type(part))
            expected[seat] |= {key: part} if key else part
    fight.play(action)
    assert {seat: facts(fight, seat) for seat in expected} == expected


@pytest.mark.parametrize("action", [*ACTIVE, *VILLAINOUS])
def test_an_active_ability(action):
    user, (cost, changes) = (ME, ACTIVE[action]) if action in ACTIVE else (FOE, VILLAINOUS[action])
    fight = arena(action.split()[0], mover=user)
    assert_only_changes(fight, action, changes)
    assert fight[user].will == 9 - cost


@pytest.mark.parametrize("reaction", REACTS)
def test_a_reaction(reaction):
    cost, changes = REACTS[reaction]
    fight = arena(reaction, "heavy-blow", "starfall", mover=FOE)
    for_a_friend = reaction in ("overwatch", "step-in")
    assert_only_changes(fight, "starfall e7" if for_a_friend else "heavy-blow e5", changes)
    assert fight[ME].will == 9 - cost


def test_no_ability_goes_untested():
    tested = {action.split()[0] for action in (*ACTIVE, *VILLAINOUS, *REACTS)}
    below = {"echo", "backpedal", "steady-aim", "backdraft"}
    assert tested | below == {*OWNERS, *(ability.id for ability in GAME.content().abilities)}


def versus(hero, *loadout, villain="zaphis", friend_at="a15", terrain=None, **mine):
    """A Hero on e5, to act, and the Villain on g5 with a Heavy Blow. With no points it deals 8."""
    return Skirmish(
        who(hero, "e5", *loadout, will=12, **mine),
        who("maren", friend_at),
        villain=who(villain, "g5", "heavy-blow", hp=200),
        terrain=terrain,
    )


def lost(fight, seat, action, *faces):
    before = fight[seat].hp
    return before - fight.play(action, *faces)[seat].hp


def villains_turn(fight):
    return (
        fight.until_turn_of(FOE)
        .edit(FOE, loadout=("heavy-blow", "jab", "mend", "ward"))
        .play("auto", 6, 6, 6)
    )


@pytest.mark.parametrize(("dice", "will"), [((1, 1), 3), ((3, 3), 7), ((3, 4), 7), ((6, 6), 12)])
def test_c19_neomystic_adds_one_to_a_roll_of_six_or_less(dice, will):
    assert Skirmish(who("davin", "a1"), phase="lock-in").play("auto", *dice)[ME].will == will
    assert Skirmish(who("nyx", "a1"), phase="lock-in").play("auto", *dice)[ME].will == sum(dice)


def test_c20_echo_adds_the_printed_power_of_the_last_ability_to_the_next_only():
    fight = versus("davin", "heavy-blow", "spark", "snap-shot", skills=SKILLS)
    with pytest.raises(IllegalAction, match="must follow a card"):
        fight.play("echo")
    assert fight.play("heavy-blow zaphis").play("echo")[ME].will == 12 - 4 - 1
    assert lost(fight, FOE, "spark zaphis") == 3 + 3 + 8
    assert lost(fight, FOE, "snap-shot zaphis") == 2 + 2


def test_c20_echo_does_not_outlast_the_turn():
    fight = versus("davin", "heavy-blow").play("heavy-blow zaphis").play("echo").until_turn_of(ME)
    assert "echo" not in fight.play("auto", 6, 6).tokens()
    assert lost(fight, FOE, "heavy-blow zaphis") == 8 + fight[ME].skills[0] // 2


def test_c21_backpedal_returns_to_where_the_previous_rotation_ended():
    fight = versus("davin").play("move e9").until_turn_of(ME).play("auto", 6, 6).play("move f5")
    assert lost(villains_turn(fight), ME, "heavy-blow davin") == 0
    assert fight.at(ME) == "e9"


@pytest.mark.parametrize(("anchor", "blinks"), [("a1", True), ("e5", False), ("a15", False)])
def test_c21_backpedal_needs_a_free_tile_that_is_not_his_own(anchor, blinks):
    fight = villains_turn(versus("davin", anchor=anchor)).play("heavy-blow davin")
    assert (fight.at(ME), fight[ME].will) == (("a1", 10) if blinks else ("e5", 12))


def test_steady_aim_makes_the_next_attack_a_critical():
    fight = versus("sefa", "heavy-blow", "longshot").play("steady aim")
    assert (lost(fight, FOE, "heavy-blow zaphis"), lost(fight, FOE, "longshot zaphis")) == (12, 4)


def test_backdraft_strikes_back_and_kindling_sets_alight():
    fight = versus("nyx", "heavy-blow", villain="fosfor").edit(FOE, will=1)
    assert lost(fight, ME, "heavy-blow fosfor") == 3
    assert facts(fight, ME)["conditions"] == [("burn", 2, 3)]


@pytest.mark.parametrize(("at", "damage"), [("f5", 6), ("g6", 8)])
def test_bulwark_shelters_allies_beside_gorran(at, damage):
    assert (
        lost(
            villains_turn(versus("gorran", friend_at=at)).edit(FOE, skills=(0, 0, 0)),
            FRIEND,
            "heavy-blow maren",
        )
        == damage
    )


@pytest.mark.parametrize(("tiles", "damage"), [({"e5": "2"}, 8), ({}, 4), ({"g5": "1"}, 4)])
def test_vantage_rewards_height(tiles, damage):
    assert lost(versus("sefa", "longshot", terrain=land(**tiles)), FOE, "longshot zaphis") == damage


def test_lamplight_heals_allies_in_reach():
    fight = Skirmish(who("maren", "e5"), who("nyx", "e9"), who("tova", "j5"), mover=FOE).play("end")
    assert (fight[1].hp, fight[2].hp) == (62, 60)


@pytest.mark.parametrize(("friend_at", "damage"), [("h5", 12), ("h6", 8)])
def test_backstab_needs_an_ally_beside_the_target(friend_at, damage):
    assert lost(versus("nyx", "heavy-blow", friend_at=friend_at), FOE, "heavy-blow zaphis") == damage


@pytest.mark.parametrize(("hp", "damage"), [(46, 11), (47, 8)])
def test_grudge_starts_at_half_hp(hp, damage):
    assert lost(versus("tova", "heavy-blow", hp=hp), FOE, "heavy-blow zaphis") == damage


def test_bedrock_softens_every_hit():
    assert lost(versus("nyx", "heavy-blow", villain="baruka"), FOE, "heavy-blow baruka") == 7


def test_tailwind_cheapens_a_move():
    assert Skirmish(villain=who("zaphis", "g5", will=3), mover=FOE).play("move g10")[FOE].will == 0


def test_blood_price_cannot_be_fatal():
    with pytest.raises(IllegalAction, match="takes 4 HP; you have 4"):
        versus("tova", hp=4).play("blood price")


def test_last_word_deals_half_as_much_again_only_to_the_bloodied():
    assert lost(versus("nyx", "last-word").edit(FOE, hp=50), FOE, "last-word zaphis") == 8
    assert lost(versus("nyx", "last-word"), FOE, "last-word zaphis") == 5


def test_a_shield_absorbs_until_used_up_but_not_a_bodkin():
    fight = versus("nyx", "heavy-blow", "bodkin").edit(FOE, shield=6)
    assert (lost(fight, FOE, "bodkin zaphis"), fight[FOE].shield) == (5, 6)
    assert (lost(fight, FOE, "heavy-blow zaphis"), fight[FOE].shield) == (2, 0)


def test_a_cleanse_keeps_what_helps():
    fight = versus("nyx", "second-wind", effects=[("burn", 2, 2), ("guard", 30, 1), ("slow", 2, 1)])
    assert facts(fight.play("second wind"), ME)["conditions"] == [("guard", 30, 1)]


@pytest.mark.parametrize(
    ("kind", "bearer", "damage"),
    [("weaken", ME, 6), ("empower", ME, 10), ("guard", FOE, 6), ("expose", FOE, 10)],
)
def test_lasting_effects_on_damage(kind, bearer, damage):
    fight = versus("nyx", "heavy-blow").edit(
        bearer, conditions=who("nyx", "a1", effects=[(kind, 25, 1)]).conditions
    )
    assert lost(fight, FOE, "heavy-blow zaphis") == damage


@pytest.mark.parametrize(
    ("kind", "hp", "will"),
    [("burn", 59, 7), ("regen", 65, 7), ("sap", 62, 7 - 3), ("inspire", 62, 7 + 3), ("slow", 62, 7 - 3)],
)
def test_lasting_effects_on_a_turn_which_then_end(kind, hp, will):
    fight = Skirmish(who("sefa", "a1", "jab", skills=(0, 9, 0), effects=[(kind, 3, 1)]), mover=FOE)
    fight.play("end").play("pray", 4, 4).play("move a2")
    assert (fight[ME].hp, fight[ME].will) == (hp, will)
    assert not fight.play("end")[ME].conditions


def test_lasting_effects_of_one_kind_do_not_add_up():
    fight = versus("nyx", "wither", "firebolt").play("wither zaphis").play("firebolt zaphis")
    assert facts(fight, FOE)["conditions"] == [("burn", 3, 3), ("weaken", 10, 1)]


@pytest.mark.parametrize(
    ("tiles", "friend_at", "end"),
    [
        ({"i5": "#"}, "a15", "h5"),
        ({"h5": "2"}, "a15", "g5"),
        ({"h5": "1", "i5": "2"}, "a15", "i5"),
        ({}, "i5", "h5"),
    ],
)
def test_a_push_stops_at_a_chasm_a_cliff_or_a_character(tiles, friend_at, end):
    fight = versus("nyx", "shield-bash", friend_at=friend_at, terrain=land(**tiles))
    assert fight.play("shield bash zaphis").at(FOE) == end
