"""What a pack may leave unsaid, and what it is told."""

import os
from random import Random

import pytest

from engine.cataclysm import GAME
from engine.cataclysm.content.schema import Effect
from engine.core.packs.problems import BadPack
from engine.core.packs.vocabulary import vocabulary
from engine.registry import edition, read_pack
from images.cataclysm import PAINTER
from tests.engine.cataclysm.written import attack, card, drawing, hero, pack

STANDARD = GAME.content()


def told(**sections):
    with pytest.raises(BadPack) as refusal:
        pack(**sections)
    return [str(each) for each in refusal.value.problems]


def named(items, name):
    return next(each for each in items if each.name == name)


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
