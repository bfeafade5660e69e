"""The data files, and the text that is written from them."""

import re
from itertools import combinations

import pytest

from engine.cataclysm import GAME
from engine.cataclysm.content.loading import FILES, parse_content
from engine.cataclysm.content.schema import LASTING
from engine.cataclysm.rules import stats
from engine.core.data import read_text
from engine.core.packs.problems import BadPack


@pytest.mark.parametrize(
    ("name", "old", "new", "item", "field"),
    [
        ("abilities.toml", "reach = 1\n", "raech = 1\n", "Jab", "raech"),
        ("characters.toml", "willpower = 4", "willpower = 5", "Davin", "points"),
        ("characters.toml", '"firebolt", "starfall"', '"gust", "starfall"', "Davin", "Gust is there twice"),
        ("maps.toml", '"221....##......"', '"221....##..3..."', "Broken Crown", "C23.*l15"),
    ],
)
def test_the_built_in_data_gets_a_packs_checks(name, old, new, item, field):
    texts = {each: read_text("engine.cataclysm.content", each) for each in FILES}
    assert old in texts[name]
    texts[name] = texts[name].replace(old, new, 1)
    with pytest.raises(BadPack, match=rf"{name} .*{item}.*{field}"):
        parse_content(texts)


def test_the_roster_library_and_maps_are_whole():
    content = GAME.content()
    assert [each.villain for each in content.characters] == [False] * 6 + [True] * 3
    assert len({each.name[0] for each in content.characters}) == 9
    assert len(content.abilities) >= 36 and sum(bool(each.trigger) for each in content.abilities) >= 6
    assert [value.key for value in GAME.options[0].values] == [
        "random",
        *(each.id for each in content.maps),
        "generated",
    ]


def test_each_character_lists_three_builds_that_share_at_most_two_cards():
    cards = {card.key: card for card in GAME.cards(GAME.content())}
    for character in GAME.content().characters:
        assert len(character.builds) == cards[character.id].text.count("Try: ") == 3
        assert all(
            len({*first.cards} & {*second.cards}) <= 2 for first, second in combinations(character.builds, 2)
        )


def test_card_text_is_written_from_the_data():
    cards = {card.key: card for card in GAME.cards(GAME.content())}
    assert cards["hamstring"].facts == "Force · 3 Will · Power 6 · Reach 2"
    assert (
        cards["hamstring"].text
        == "One enemy. Deals 6 + ¼ Force damage. Slow for 1 turn: pays 3 more Will for a move."
    )
    assert "A Pray roll totalling 6 or less gains 1 Will." in cards["davin"].text
    assert cards["backpedal"].facts == "Davin's Talent · REACT · 2 Will"


def test_every_term_on_a_card_can_be_looked_up():
    cards = GAME.cards(GAME.content())
    terms = {card.name.split(" (")[0] for card in cards if card.section == "Keywords"}
    printed = [
        f"x {card.facts}. {card.text}"
        for card in cards
        if card.section not in ("Keywords", "Heroes", "Villains")
    ]
    capitals = {word for text in printed for word in re.findall(r"(?<=[a-z+·(¼½¾\d] )[A-Z]\w+", text)}
    names = {each.name for each in GAME.content().characters}
    assert {"Will", "Arcana", "REACT"} <= capitals and capitals - names <= terms
    assert {
        "Push",
        "Pull",
        "Shield",
        "Leap",
        "Blink",
        "Fall back",
        *(kind.title() for kind in LASTING),
    } <= terms
    assert len({card.key for card in cards}) == len({card.name for card in cards}) == len(cards)


def test_the_guide_has_every_rule_and_the_micro_proficiencies_true_numbers():
    guide = GAME.guide(GAME.content())
    assert all(f"**C{number}**" in guide or f"**C{number} (our ruling)**" in guide for number in range(1, 24))
    assert all(text.lower() in guide.lower() for text in stats.micro_texts(GAME.content().discounts_at))
