"""The card pool, its files and its generated text."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from engine import Match
from engine.core.data import read_text
from engine.core.edition import canonical_json
from engine.core.packs.problems import BadPack
from engine.registry import edition
from engine.whisperer import GAME
from engine.whisperer.content.cards import ELEMENTS
from engine.whisperer.content.decks import deck_elements
from engine.whisperer.content.loading import load_content
from engine.whisperer.text.card_text import facts, rules_text
from engine.whisperer.text.glossary import KEYWORDS, TERMS
from tests.engine.whisperer.support import CONTENT, duel, life, play

TEXTS = {card.id: rules_text(CONTENT, card) for card in CONTENT.cards}


def test_the_pool_is_large_and_varied():
    assert min(Counter(card.element for card in CONTENT.cards).values()) >= 20
    assert len(KEYWORDS) == 12
    assert all(sum(keyword in text for text in TEXTS.values()) >= 3 for keyword in KEYWORDS)
    assert sum(not text for text in TEXTS.values()) <= len(TEXTS) / 10


def test_the_pool_keeps_to_its_guidelines():
    assert all(card.cost - card.bargain[1] <= 2 for card in CONTENT.cards)
    assert all(card.cost for card in CONTENT.cards for effect in card.effects if effect.do == "draw")
    assert len({(card.element, card.emblem) for card in CONTENT.by_id.values()}) == len(CONTENT.by_id)
    assert not any(card.is_new for card in CONTENT.cards)


def test_there_is_a_starter_for_each_element_and_two_of_two():
    elements = {starter.id: list(deck_elements(CONTENT, starter.cards)) for starter in CONTENT.starters}
    assert [elements.pop(element) for element in ELEMENTS] == [[element] for element in ELEMENTS]
    assert [len(pair) for pair in elements.values()] == [2, 2]


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("fireball", "Burst 2. Deal 4 to any enemy."),
        ("earthquake", "Deal 4 to every soul, 2 to the opponent and 2 to yourself."),
        ("frostbite", "Deal 3 to an enemy soul and put it in Stasis 1."),
        ("wishing-well", "Once a turn: Give one of your Water souls +1/+1."),
        ("widow-spider", "Downfall: Destroy an enemy soul of cost 3 or less."),
        ("temple-lion", "Your other souls have +1/+0."),
        ("phoenix", "Rush. Downfall: Summon a 3/2 Firebird."),
        ("golden-banner", "As this enters, summon a 1/1 Wisp. Your souls have +1/+1."),
    ],
)
def test_rules_text(card, text):
    assert TEXTS[card] == text


def test_every_word_printed_on_a_card_can_be_looked_up():
    names = {
        word
        for entry in GAME.cards(CONTENT)
        if not entry.key.startswith("starter-") and (entry.key not in TEXTS)
        for word in entry.name.lower().split()
    }
    everyday = (
        "a after an and any as by card do ends every from gets have in is it less lower more not of "
        "one or other put starts the this three to top two when you your yours yourself"
    )
    forms = (f"{word}|{word}s|{word}ed|{word}'s|{word}s'" for word in (*names, *everyday.split()))
    known = re.compile("|".join(forms))
    printed = " ".join([*TEXTS.values(), *(facts(card) for card in CONTENT.by_id.values())]).lower()
    assert {word for word in re.findall(r"[a-z][a-z'-]*", printed) if not known.fullmatch(word)} == set()


def test_everything_can_be_looked_up_under_a_key_of_its_own():
    entries = GAME.cards(CONTENT)
    assert len({entry.key for entry in entries}) == len(entries) == len(CONTENT.by_id) + 12 + len(TERMS) + 8
    assert {entry.key: entry.facts for entry in entries}["ash-hound"] == "Fire soul · cost 2 · 3/2"


@pytest.mark.parametrize(
    ("file", "old", "new", "name", "field"),
    [
        ("fire", "attack = 2", 'attack = "two"', "Cinder Imp", "attack"),
        ("fire", "rush = true", "rsuh = true", "Cinder Imp", "rsuh"),
        ("fire", "health = 1\n", "", "Cinder Imp", "health"),
        ("fire", "number = 2\n", "number = 1\n", "Ember Moth", "number"),
        ("fire", 'do = "damage"', 'do = "burn"', "Ember Moth", "do"),
        ("fire", 'aim = "enemy"\n', "", "Ember Moth", "to"),
        ("fire", 'when = "cast"', 'when = "downfall"', "Spark", "abilities"),
        ("fire", "burst = 5", "burst = 6", "Magma Titan", "burst"),
        ("fire", 'token = "firebird"', 'token = "chick"', "Phoenix", "token"),
        ("fire", 'id = "volcano"', 'id = "volcano"\nburst = 4', "Volcano", "burst"),
        ("starters", "cinder-imp = 3", "cinder-imp = 4", "Fire", "cards"),
    ],
)
def test_a_mistake_names_the_card_and_the_field(file, old, new, name, field):
    def read(path):
        text = read_text("engine.whisperer.content", f"data/{path}")
        return text.replace(old, new, 1) if path == f"{file}.toml" else text

    with pytest.raises(BadPack, match=rf"Line \d+, {file}.toml \w+ “{name}”.* › {field}\b"):
        load_content(read)


def test_a_match_keeps_a_card_as_it_was():
    older = json.loads(canonical_json(CONTENT))
    spark = next(card for card in older["cards"] if card["id"] == "spark")
    spark["abilities"][0]["effects"][0]["amount"] = 7
    today = duel(hand="spark")
    begun = Match.restore(edition("whisperer", None, canonical_json(older)), b"", today.snapshot())
    resumed = Match.loads(begun.dumps())
    assert "Deal 7" in resumed.describe(0)
    assert life(play(resumed, "spark player")) == (30, 23)
    assert life(play(today, "spark player")) == (30, 28)


def test_retuning_leaves_every_released_id_and_number_to_its_card():
    released = Match.loads((Path(__file__).parents[3] / "data/release-0.1-whisperer-match.json").read_bytes())
    for card in released.edition.rules.content.cards:
        now = CONTENT.by_number[card.number]
        assert (now.id, now.name, now.element, now.kind) == (card.id, card.name, card.element, card.kind)
