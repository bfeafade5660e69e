"""What a pack may leave unsaid, what it is told, and how matches with it are set up."""

import os
import weakref
from collections import Counter
from copy import copy
from pathlib import Path
from random import Random

import pytest

from engine import IllegalAction, Match
from engine.cataclysm import GAME
from engine.cataclysm.content.schema import Effect
from engine.cataclysm.rules import lock_in
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.risk import risk
from engine.core.game import Level
from engine.core.packs.problems import BadPack
from engine.core.packs.vocabulary import vocabulary
from engine.play.players import advise
from engine.play.verification import verify
from engine.registry import edition, read_pack
from images.cataclysm import PAINTER, tokens
from tests.engine.cataclysm.generated import file_of, positions
from tests.engine.cataclysm.support import Skirmish, who
from tests.images.cataclysm.test_pictures import opened
from tests.panels import NAMES, panel_of, parts_of, screen_of

STANDARD = GAME.content()
EXAMPLE = Path(__file__).parents[4] / "examples" / "drowned-queen.toml"


def pack(**sections):
    return read_pack(file_of(**sections))


def told(**sections):
    with pytest.raises(BadPack) as refusal:
        pack(**sections)
    return [str(each) for each in refusal.value.problems]


def named(items, name):
    return next(each for each in items if each.name == name)


def card(name="Zap", **fields):
    usual = {"skills": "arcana", "cost": 1, "target": "self"}
    return {"name": name, **usual, **fields}


def attack(name="Zap", **fields):
    return card(name, **{"target": "enemy", "reach": 5, "power": 5, "effects": "damage"} | fields)


def hero(name="Wren", **fields):
    talents = [attack(f"{name} One"), card(f"{name} Two", effects="guard 10")]
    special = {"name": "Hide", "kind": "armour", "amount": 1}
    return {"name": name, "hp": 90, "special": special, "talents": talents, **fields}


def drawing(*changes, between=""):
    """Flat ground, but for each (row, column, symbol), counted from the top left."""
    rows = [["."] * 15 for _ in range(15)]
    for row, column, symbol in changes:
        rows[row - 1][column - 1] = symbol
    return {"name": "Plain", "rows": "\n".join(between.join(row) for row in rows)}


def skirmish(made, *heroes, **position):
    fight = Skirmish(*heroes, **position)
    fight.rules = edition("cataclysm", None, made.content_json).rules
    return fight


def test_one_number_of_a_talent_is_changed_by_name():
    text = """game = "cataclysm"
name = "Dearer"
[[character]]
name = "davin"
[[character.talents]]
name = "BACKPEDAL"
Cost = 3
"""
    assert [str(each) for each in read_pack(text.encode()).changes] == ["Davin: Backpedal cost 2 → 3"]


def test_a_talent_is_replaced_by_writing_both():
    davin = pack(character=[{"name": "Davin", "talents": [{"name": "Echo"}, attack()]}]).content.characters[0]
    assert [(each.id, each.cost) for each in davin.talents] == [("echo", 1), ("zap", 1)]


def test_effects_are_read_as_a_card_prints_them():
    made = pack(
        ability=[
            attack(effects="Damage, fall back 2, burn 3 for 2 turns"),
            attack("Chill", effects=["damage and push 2 tiles", "slow 10 for 1 turn"]),
            card("Brace", effects="guard 15%"),
        ]
    )
    assert [each.effects for each in made.content.abilities[-3:]] == [
        (Effect("damage"), Effect("retreat", 2), Effect("burn", 3, 2)),
        (Effect("damage"), Effect("push", 2), Effect("slow", 10, 1)),
        (Effect("guard", 15, 1),),
    ]


def test_numbers_that_a_change_makes_useless_are_dropped():
    made = pack(
        ability=[{"name": "Volley", "target": "enemy", "effects": "slow 1"}],
        character=[{"name": "Davin", "special": {"kind": "armour"}}],
    )
    volley, special = named(made.content.abilities, "Volley"), made.content.characters[0].special
    assert (volley.radius, volley.power, volley.reach) == (0, 0, 6)
    assert (special.name, special.amount, special.limit) == ("Neomystic", 1, 0)


@pytest.mark.parametrize(
    ("fields", "flat"), [({"hp": 200}, 200), ({"hp": 200, "flat_hp": 230}, 230), ({"recovery": 1}, 336)]
)
def test_a_changed_hp_holds_where_height_gives_no_damage(fields, flat):
    made = pack(character=[{"name": "Fosfor", **fields}])
    assert (
        edition("cataclysm", {"height": "reach"}, made.content_json).rules.settings.characters["fosfor"].hp
        == flat
    )


def test_a_new_character_is_given_points_and_cards_that_suit_its_talents():
    content = pack(character=[hero(), hero("Ogre", villain=True, suggestions=["jab"])]).content
    wren, ogre = content.characters[-2:]
    assert (sum(wren.points.values()), sum(ogre.points.values())) == (7, 10)
    assert wren.skill_points("arcana") > 4 and wren.growth and wren.style
    cards = {each.id: each for each in content.abilities}
    assert all("arcana" in cards[slot[0]].skills for slot in wren.suggestions)
    assert cards[wren.suggestions[0][0]].effect("damage") and ogre.suggestions[0] == ("jab",)


def test_suggestions_and_builds_are_mended_down_to_the_smallest_library():
    kept = {"frost-lance", "firebolt", "starfall", "mend", "ward"}
    content = pack(leave_out=[each.name for each in STANDARD.abilities if each.id not in kept]).content
    for each in content.characters:
        suggested = [card for slot in each.suggestions for card in slot]
        assert len(each.suggestions) == 4 and all(each.suggestions)
        assert set(suggested) <= kept and len(set(suggested)) == len(suggested)
    assert [each.cards for each in content.characters[0].builds] == [
        ("frost-lance", "starfall", "mend", "ward")
    ]


def test_leaving_too_few_is_told_for_each_kind():
    gone = [each.name for each in (*STANDARD.abilities[4:], *STANDARD.characters[2:])]
    heroes, villain, cards = told(leave_out=gone)
    assert "3 Heroes, and this leaves 2" in heroes and "a Villain" in villain and "this leaves 4" in cards


@pytest.mark.parametrize(
    ("sections", "said"),
    [
        ({"ability": [attack(reach=0)]}, "reach: It needs a reach"),
        ({"ability": [attack(power=0)]}, "It needs a power"),
        ({"ability": [attack(skills=[])]}, "A card needs skills"),
        ({"ability": [attack(effects="damage 8")]}, "its size is the ability's power"),
        ({"ability": [attack(effects="damage, psuh 2")]}, "Did you mean push?"),
        ({"ability": [attack(effects="damage, push")]}, "Push needs an amount"),
        ({"ability": [attack(effects="damage, push 11")]}, "Push is at most 10"),
        ({"ability": [attack(effects="damage, slow 2 turns")]}, "Slow needs an amount"),
        ({"ability": [attack(effects="damage, burn 2 turns of 3")]}, "“burn 2 turns of 3”"),
        ({"ability": [attack(effects=["damage", "push 2 then slow"])]}, "“push 2 then slow”"),
        ({"ability": [card(effects="guard 10", scaling=50)]}, "Scaling does nothing"),
        ({"map": [drawing() | {"name": "Thé Rift"}]}, "“The Rift” is already a map"),
        ({"ability": [attack(effects="damage, damage")]}, "there twice"),
        ({"ability": [attack(effects="damage, guard 10")]}, "Guard needs the target self, ally or allies"),
        ({"ability": [attack(effects="leech 10, damage")]}, "after the damage"),
        ({"ability": [attack(cost=0)]}, "from 1 to 12"),
        ({"ability": [attack(trigger="self", target="enemies")]}, "A REACT's target"),
        ({"ability": [card(effects="parry 10")]}, "needs a trigger"),
        ({"ability": [card(effects="parry 10", trigger="ally")]}, "cannot help an ally"),
        ({"ability": [card(effects="surge 5", trigger="self")]}, "a REACT cannot have it"),
        ({"ability": [attack("Move")]}, "a word of typed moves"),
        ({"ability": [attack("End Turn")]}, "a word of typed moves"),
        ({"ability": [attack("E 5")]}, "read as a tile"),
        ({"ability": [attack("12")]}, "read as a number"),
        ({"ability": [attack("Agility")]}, "read as a proficiency"),
        ({"ability": [attack("da-vin")]}, "“Davin” is already a character"),
        ({"ability": [{"name": "Echo", "cost": 2}]}, "under [[character.talents]]"),
        ({"character": [hero("Spark")]}, "character “Spark” › name: “Spark” is already a card"),
        ({"character": [hero(points={"vitality": 9})]}, "starts with 7 points (C4), and these come to 9"),
        ({"character": [hero(suggestions=["Starfell"])]}, "Did you mean Starfall?"),
        ({"character": [hero(talents=[attack()])]}, "two Talents (C2), and this one would have Zap"),
        ({"character": [{"name": "Davin", "talents": [attack()]}]}, "write both"),
        ({"character": [{"name": "Fosfor", "special": {"kind": "flank"}}]}, "a Villain has none"),
        ({"character": [{"name": "Davin", "special": {"limit": 19}}]}, "limit from 1 to 18"),
        ({"map": [drawing((1, 15, "#"))]}, "none can be a chasm (C15): o15 (row 1, column 15"),
        ({"map": [drawing((2, 3, "x"))]}, "not “x” in row 2, column 3"),
        ({"map": [drawing((4, 3, ""), (9, 1, ".."))]}, "row 4 has 14 and row 9 has 16"),
        ({"map": [drawing() | {"name": "Random"}]}, "already has a meaning"),
    ],
)
def test_a_slip_is_told_once_in_a_designers_words(sections, said):
    (problem,) = told(**sections)
    assert said in problem and problem.startswith("Line ")


def test_c23_a_map_is_told_every_tile_at_fault():
    cut_off, sheer = told(map=[drawing((1, 2, "#"), (2, 1, "#"), (3, 12, "3"), (13, 5, "2"))])
    assert cut_off.endswith(": a15 (row 1, column 1 from the drawing's top left).")
    assert sheer.endswith(": l13 (row 3, column 12 from the drawing's top left) and e3 (row 13, column 5).")


def test_c23_of_a_map_cut_in_two_the_smaller_part_is_told_within_reason():
    (problem,) = told(map=[drawing(*((13, column, "#") for column in range(1, 16)))])
    assert ": a2 (row 14, column 1" in problem and problem.endswith("e1 (row 15, column 5) and 10 others.")


def test_a_maze_too_long_to_walk_is_refused():
    walls = [
        (row, column, "#")
        for row in range(2, 13, 2)
        for column in range(1, 16)
        if column != (1, 15)[row % 4 == 0]
    ]
    (problem,) = told(map=[drawing(*walls, *((7, column, "1") for column in range(2, 15, 2)))])
    assert "at most 120 Will" in problem


def test_a_drawing_reads_the_same_with_spaces_or_an_editors_ellipses():
    plain = drawing((2, 3, "1"))
    forms = plain, drawing((2, 3, "1"), between=" "), plain | {"rows": plain["rows"].replace("...", "…")}
    assert len({pack(map=[each]).content_json for each in forms}) == 1


def test_a_packs_map_is_offered_and_played_unless_another_is_chosen():
    made = pack(map=[drawing()], leave_out=["The Rift"])
    values = [each.key for each in GAME.options_for(made.content)[0].values]
    assert values == ["random", "broken-crown", "fallen-stair", "plain", "generated"]
    match = Match.begin(edition("cataclysm", GAME.recommended_for(made.content), made.content_json), b"map")
    assert match.state.battle.terrain == "." * 225
    assert GAME.recommended_for(pack(ability=[attack()]).content)["map"] == "random"


def test_c12_abilities_that_pay_for_themselves_still_work_once_a_turn():
    made = pack(ability=[card(name, effects="surge 10") for name in ("Well", "Spring")])
    fight = (
        skirmish(made, who("davin", "a1", "well", "spring", will=1))
        .play("well", seat=0)
        .play("spring", seat=0)
    )
    assert fight[0].will == 19
    with pytest.raises(IllegalAction, match="already used Well"):
        fight.play("well", seat=0)


def test_c14_two_counterattacks_do_not_answer_each_other():
    made = pack(ability=[attack(), attack("Retort", trigger="self", power=2)])
    fight = skirmish(
        made, who("sefa", "a1", "zap", "retort", will=9), villain=who("zaphis", "b1", "retort", will=9)
    )
    fight.play("zap zaphis", seat=0)
    assert (fight[0].hp, fight[0].will, fight[3].hp, fight[3].will) == (58, 8, 55, 8)


def test_a_card_can_echo_and_the_ceiling_allows_for_it_and_for_a_surge():
    """The best roll is 18. A surge of 10 pays for both blows, of which one has the other's Power added."""
    blows = [attack(name, cost=12, power=10) for name in ("Zap", "Zing")]
    made = pack(ability=[*blows, card("Well", effects="surge 10"), card("Again", effects="echo")])
    villain = who("baruka", "b1", "zap", "zing", "well", "again", skills=(10, 0, 0))
    fight = skirmish(
        made, who("sefa", "a1"), who("nyx", "a2", hp=0), who("tova", "a3", hp=0), villain=villain
    )
    most = risk(Board(fight.rules.settings, fight.battle), 0, fight[0].tile).most
    fight.play("end", seat=0).play("pray", 6, 6, 6, seat=3).play("well", seat=3)
    fight.play("zap sefa", 20, seat=3).play("again", seat=3).play("zing sefa", 20, seat=3)
    assert 60 - fight[0].hp == 15 + 30 <= most


def test_names_that_run_together_or_are_another_word_for_a_verb_can_be_typed():
    cards = [attack("Fire"), attack("Charge"), attack("Eye of the Storm"), attack("Жар")]
    made = pack(ability=cards, character=[hero("Bolt", villain=True)])
    fight = skirmish(made, who("davin", "a1", "fire", "firebolt", will=9), villain=who("bolt", "b1"))
    typed = ("fire bolt", "fire bolt bolt", "Charge Bolt", "cast eye of the storm at b1", "жар villain")
    assert [fight.rules.parse(fight.state, 0, text) for text in typed] == [
        (card, "bolt")
        for card in ("fire", "firebolt", "charge", "eye-of-the-storm", made.content.abilities[-1].id)
    ]


def test_heroes_with_one_emblem_or_initial_are_told_apart():
    made = pack(character=[hero("Dora", emblem="cap"), hero("Dag")])
    match = Match.begin(edition("cataclysm", None, made.content_json), b"looks").play(0, "pick dora")
    settings = match.edition.rules.settings
    assert tokens.letters_in(settings, match.state.battle) == {"dora": ""}
    match = match.play(1, "pick davin").play(2, "pick dag")
    assert tokens.letters_in(settings, match.state.battle) == {"davin": "", "dora": "D", "dag": "Da"}
    assert tokens.colour_of(settings.characters["dora"]) != tokens.colour_of(settings.characters["davin"])


def test_the_longest_roster_and_library_fit_the_panel():
    made = pack(
        ability=[attack(f"Zap {n}") for n in range(80)], character=[hero(f"Kit {n}") for n in range(30)]
    )
    match = Match.begin(edition("cataclysm", None, made.content_json), b"many")
    screen = screen_of(panel_of(match, 0))
    assert sum(len(part.get("options", ())) for part in parts_of(screen)) == 36
    assert opened(screen.pictures[0]).height <= 1.1 * 960
    assert "Zap 0" in PAINTER.pack(made.content, made.changes).alt


def test_a_trial_gives_each_new_thing_to_some_matches_and_not_others():
    made, rng = read_pack(GAME.packs.sample().encode()), Random(0)
    lineups = [GAME.packs.trial_picks(made.content, made.changes, rng) for _ in range(200)]
    given = Counter(lot.name for lineup in lineups for lot in lineup.lots)
    assert all(70 < given[change.name] < 130 for change in made.changes)


def test_chances_are_hidden_once_a_number_is_far_from_the_standard_ones():
    near, far = (pack(character=[{"name": "Zaphis", "hp": hp}]) for hp in (160, 300))
    assert GAME.packs.keeps_model(near.content) and not GAME.packs.keeps_model(far.content)
    slow, deadly = attack(effects=["damage", "slow 2 for 3 turns"], cost=3), attack(power=30, cost=2)
    assert GAME.packs.keeps_model(pack(ability=[slow]).content)
    assert not GAME.packs.keeps_model(pack(ability=[deadly]).content)


def test_recommending_points_keeps_no_pack_in_memory():
    match = next(each for each in positions(pack(ability=[attack()]), "easy", 0) if each.turn)
    settings = copy(match.edition.rules.settings)
    assert lock_in.recommended_points(settings, match.state.battle.fighters[0], 0, 3)
    kept = weakref.ref(settings)
    del settings
    assert kept() is None


def test_the_example_is_played_and_its_record_verifies():
    made = read_pack(EXAMPLE.read_bytes())
    assert [each.name for each in made.changes] == ["Riptide", "Merrow", "Sunken Coast"]
    *_, last = positions(made, "normal", 1)
    assert last.state.battle.fighters[3].character == "merrow" and verify(last.export(NAMES))
    assert "Merrow" in PAINTER.pack(made.content, made.changes).alt


def test_the_designers_page_has_a_meaning_for_every_field_and_word():
    page = vocabulary(GAME)
    assert not [line for line in page.splitlines() if line.endswith("|  |")]
    assert all(f"see *{words}*" in page for words in ("targets", "effects", "specials"))


def test_whatever_stands_in_a_field_the_check_answers():
    rng = Random(0)
    odd = [
        "",
        "x",
        -1,
        0,
        10**6,
        1.5,
        True,
        [],
        [[]],
        ["", 3],
        {},
        {"name": 1},
        [{}],
        [{"name": ""}] * 3,
        "1 2 3 4",
    ]
    for _ in range(int(os.environ.get("PACK_SEEDS", "2")) * 15):
        character = hero(
            rng.choice(("Wren", "Davin")), points={}, suggestions=[], builds=[], growth=[], emblem=""
        )
        rows = {
            "ability": attack(rng.choice(("Zap", "Jab", "Echo"))),
            "character": character,
            "map": drawing(),
        }
        for row in rng.sample([*rows.values(), character["special"], *character["talents"]], 2):
            row[rng.choice([*row, "id"])] = rng.choice(odd)
        try:
            made = pack(**{heading: [row] for heading, row in rows.items()})
        except BadPack as refusal:
            assert all(each.cause for each in refusal.problems)
        else:
            assert GAME.cards(edition("cataclysm", None, made.content_json).content)


def test_a_card_may_take_the_name_of_a_talent_that_is_left_out_and_nothing_else_of_it():
    assert not pack(leave_out=["Nyx"], ability=[attack("Smoke")]).content.abilities[-1].trigger


def test_the_guide_keeps_davins_rules_only_while_they_are_true():
    same, other = (
        GAME.guide(pack(character=[{"name": "Davin", **fields}]).content)
        for fields in ({"hp": 90}, {"special": {"limit": 7}})
    )
    assert "**C19**" in same and "**C19**" not in other and "## Typing moves" in other


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_the_computer_takes_a_new_card_that_suits_it_though_nobody_suggests_it(level):
    dodge = card("Dodge", trigger="self", effects="parry 30")
    made = pack(ability=[attack("Zap"), attack("Club", skills="force"), dodge])
    match, rng = Match.begin(edition("cataclysm", None, made.content_json), b"new"), Random(0)
    for seat, name in enumerate(("sefa", "nyx", "gorran", "fosfor")):
        match = match.play_words(seat, ("pick", name))
    while len(match.state.battle.fighters[2].loadout) < 2:
        seat = match.waiting_on[0]
        match = match.play_words(seat, advise(match.edition, level, seat, match.table(seat), rng).words)
    sefa, nyx, gorran, fosfor = (each.loadout for each in match.state.battle.fighters)
    assert (gorran[1], fosfor[1], fosfor[3]) == ("club", "zap", "dodge")
    assert not {"club", "zap"} & {*sefa, *nyx, gorran[0], fosfor[0]}


def test_a_change_is_told_by_the_names_of_what_changed():
    lance = {"name": "Frost Lance", "effects": ["damage", "slow 2 for 3 turns"]}
    talents = [{"name": "Landslide", "effects": "pull 5"}]
    made = pack(
        ability=[lance], character=[{"name": "Baruka", "talents": talents}, {"name": "Nyx", "hp": 90}]
    )
    assert sorted(map(str, made.changes)) == [
        "Baruka: Landslide amount 4 → 5",
        "Frost Lance: slow turns 1 → 3",
        "Nyx: HP 88 → 90",
    ]
    assert "Slow 2 for 3 turns" in PAINTER.pack(made.content, made.changes).alt
