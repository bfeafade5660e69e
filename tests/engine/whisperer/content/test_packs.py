"""Writing a pack: what is filled in, what is refused, and its decks."""

from collections import Counter
from random import Random
from typing import get_args

import pytest

from engine import IllegalAction, Match
from engine.core.packs.problems import BadPack
from engine.core.packs.vocabulary import vocabulary
from engine.registry import edition, read_pack
from engine.whisperer import GAME
from engine.whisperer.content.cards import Verb, When, Whom
from engine.whisperer.content.decks import DeckError, deck_problems, decode_deck, encode_deck, find_starter
from engine.whisperer.content.emblems import MOTIFS, ORNAMENTS
from engine.whisperer.content.lists import pack_named, read_deck, write_list
from engine.whisperer.content.vocabulary import EFFECTS, TARGETS, TRIGGERS
from engine.whisperer.text.card_text import rules_text
from images.whisperer import PAINTER
from images.whisperer.emblems import drawings
from tests.engine.whisperer.support import CONTENT, duel, life, pack_of, play, souls, tokens
from tests.support import ROOT

FIRE = find_starter(CONTENT, "fire").cards


def soul(name, more="", element="fire"):
    return f'[[card]]\nname = "{name}"\nelement = "{element}"\ncost = 2\nattack = 2\nhealth = 2\n{more}\n'


def doing(when, effects):
    return soul("Odd", f'abilities = [{{ when = "{when}", effects = [{effects}] }}]')


def start(pack, **options):
    return Match.begin(edition("whisperer", options, pack.content_json), b"seed")


def test_the_example_and_the_sample_are_played_and_drawn():
    for data, deck in (
        ((ROOT / "examples/wild-hunt.toml").read_bytes(), "the hunt"),
        (GAME.packs.sample().encode(), "wolves"),
    ):
        pack = read_pack(data)
        match = play(start(pack), f"deck {deck}", deck)
        while not match.outcome:
            match = play(match, match.advise(match.waiting_on[0], "easy"))
        played = {tally.subject for entry in match.log for tally in entry.tallies}
        new = [card.name for card in pack.content.cards if card.is_new]
        assert played.intersection(new) and match.edition.has_model
        assert all(name in PAINTER.pack(pack.content, pack.changes).alt for name in new)


def test_the_vocabulary_is_whole():
    assert [set(each) for each in (TRIGGERS, EFFECTS, TARGETS)] == [
        set(get_args(each)) for each in (When, Verb, Whom)
    ]
    assert (set(MOTIFS), set(ORNAMENTS)) == (set(drawings()["motifs"]), set(drawings()["ornaments"]))
    assert not [line for line in vocabulary(GAME).splitlines() if line.endswith("|  |")]


def test_an_ability_is_changed_in_one_line():
    pack = pack_of(
        '[[card]]\nname = "spark"\nabilities = { effects = { do = "Damage", to = "enemy", amount = 5 } }'
    )
    assert [str(change) for change in pack.changes] == ["Spark: amount 2 → 5"]
    assert life(play(duel(hand="spark", pack=pack), "spark player")) == (30, 25)


def test_an_emblem_comes_from_the_name_and_is_unlike_the_others():
    content = pack_of(
        soul("Frostwolf")
        + soul("Wolf Pup")
        + soul("Zed", 'emblem = "Owl, stars"')
        + soul("Ann", 'emblem = "key"')
    ).content
    first, second, zed, ann = (card.emblem for card in content.cards[-4:])
    assert first != second and zed == "owl stars"
    assert [each.split()[0] for each in (first, second, ann)] == ["wolf", "wolf", "key"]


@pytest.mark.parametrize(
    ("when", "effects", "text"),
    [
        (
            "ally-enters",
            '{ do = "buff", to = "it", attack = 1 }',
            "When another soul of yours enters, give it +1/+0.",
        ),
        (
            "ally-enters",
            '{ do = "stasis", to = "enemy-soul", amount = 1 }, { do = "return", to = "it" }, '
            '{ do = "destroy" }',
            "When another soul of yours enters, put an enemy soul in Stasis 1, return the newcomer "
            "to hand and destroy the target.",
        ),
        ("Enters", '{ do = "gain", amount = 1 }', "Introduce: Gain 1 life."),
        ("dies", '{ do = "gain", amount = 1 }', "Downfall: Gain 1 life."),
        ("downfall", '{ do = "mill", amount = 1 }', "Downfall: Put your deck's top card in your graveyard."),
        (
            "downfall",
            '{ do = "summon", token = "ECHO", amount = 2 }',
            "Downfall: Summon two 2/1 Echo tokens.",
        ),
    ],
)
def test_rules_text(when, effects, text):
    content = pack_of(doing(when, effects)).content
    assert rules_text(content, content.by_id["odd"]) == text


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (doing("introduce", '{ do = "damage", amount = 1 }'), 'Say whom "damage" is for'),
        (doing("introduce", '{ do = "draw", to = "opponent", amount = 1 }'), 'only to "you"'),
        (doing("downfall", '{ do = "return", to = "self" }'), "the soul has gone"),
        (doing("cast", '{ do = "draw", amount = 1 }'), 'A soul has "introduce"'),
        (doing("attacks", '{ do = "summon", token = "Wips" }'), "Did you mean Wisp?"),
        (
            doing("attacks", '{ do = "wake", to = "own-soul" }, { do = "destroy", to = "enemy-soul" }'),
            "one chosen",
        ),
        (soul("Odd", 'emblem = "wolff"'), "Did you mean wolf?"),
        (soul("Odd", "burst = 2"), "must be below the cost"),
        (soul("Odd").replace("cost = 2", ""), "It needs cost."),
        (doing("attacks", '{ do = "xyzzy" }'), "Choose from"),
        (soul("End"), "means something in a move"),
        (soul("B2"), "means something in a move"),
        (soul("Echo"), "is already a token. Choose another name, or change it under [[token]]"),
        (soul("@everyone *"), "starts with a letter"),
        ('leave_out = ["Wisp"]', "Bell Ringer"),
        ('[[starter]]\nname = "Fire"\ncards = { Sprak = 0 }', "Did you mean Spark?"),
        ('[[starter]]\nname = "Fire"\ncards = { Kraken = 1 }', "has 41: remove 1"),
        ('[[starter]]\nname = "Mine"\nlike = "Fier"', "Did you mean Fire?"),
        (
            'leave_out = ["Kraken"]\n[[starter]]\nname = "Fire"\ncards = { Kraken = 3, Spark = 0 }',
            "in leave_out",
        ),
        (f"leave_out = {[starter.name for starter in CONTENT.starters]}", "No starter deck is left"),
    ],
)
def test_a_slip_is_told(text, told):
    with pytest.raises(BadPack) as refused:
        pack_of(text)
    assert told in str(refused.value)


def test_a_starter_changes_by_one_card_or_is_written_whole():
    changed = pack_of('[[starter]]\nname = "Fire"\ncards = { spark = 2, "War Drum" = 1 }').content
    assert find_starter(changed, "fire").cards == FIRE | {"spark": 2, "war-drum": 1}
    water = find_starter(CONTENT, "water").cards
    counts = "\n".join(f"{card} = {count}" for card, count in water.items())
    assert (
        find_starter(pack_of(f'[[starter]]\nname = "Fire"\n[starter.cards]\n{counts}').content, "fire").cards
        == water
    )


def test_an_exported_list_is_pasted_as_a_starter():
    listing = f"Pack: Test\n{write_list(CONTENT, FIRE)}"
    content = pack_of(f'[[starter]]\nname = "Mine"\ncards = """\n{listing}\n"""').content
    assert find_starter(content, "mine").cards == FIRE


def test_a_card_that_is_left_out_is_replaced_in_its_element_and_a_hollow_starter_goes():
    content = pack_of('leave_out = ["Spark"]').content
    mended = find_starter(content, "fire").cards
    assert not deck_problems(content, mended) and {content.by_id[card].element for card in mended} == {"fire"}
    assert all(mended[card] >= count for card, count in FIRE.items() if card != "spark")
    content = pack_of(f"leave_out = {[card.id for card in CONTENT.cards if card.element == 'fire']}").content
    assert {each.id for each in CONTENT.starters} - {each.id for each in content.starters} == {
        "fire",
        "forge",
    }


def test_without_the_echo_nobody_starts_with_one():
    pack = pack_of('leave_out = ["Echo"]')
    assert GAME.recommended_for(pack.content)["second"] == "plain"
    assert souls(play(start(pack, second="echo"), "fire", "fire", "keep", "keep")) == {}


def test_every_new_or_changed_card_is_in_a_deck_at_the_top_of_the_menu():
    names = [f"Card {number}" for number in range(9)]
    pack = pack_of(
        "".join(map(soul, names)) + soul("Gull", element="wind") + '[[card]]\nname = "War Drum"\ncost = 1'
    )
    offered = tokens(start(pack), "deck")
    decks = [find_starter(pack.content, each).cards for each in offered[:3]]
    held = {pack.content.by_id[card].name for deck in decks for card, count in deck.items() if count == 3}
    assert held >= {*names, "Gull", "War Drum"} and offered[3:] == [each.id for each in CONTENT.starters]
    assert find_starter(pack.content, "fire").cards == FIRE


def test_a_code_names_its_pack_and_lasts_while_its_cards_do():
    first = pack_of(soul("Zed, the Bold") + soul("Agent 47"), "Жар 2").content
    deck = first.starters[0].cards
    code = encode_deck(first, deck)
    later = pack_of(soul("Newcomer") + soul("Agent 47", "rush = true") + soul("Zed, the Bold"), "жар 2")
    assert decode_deck(later.content, code.lower()) == deck
    assert play(start(later), f"deck {code}").waiting_on == (1,)
    listing = write_list(first, deck)
    assert pack_named(code) == pack_named(listing) == "Жар 2"
    assert read_deck(first, listing).deck == deck
    for other in (Match.new("whisperer", b""), start(pack_of(soul("Agent 47"), "Other"))):
        with pytest.raises(IllegalAction, match="for the pack “Жар 2”"):
            play(other, f"deck {code}")
    with pytest.raises(DeckError, match="for the pack “Жар 2”"):
        read_deck(CONTENT, listing)
    with pytest.raises(DeckError, match="3 cards that this version"):
        decode_deck(pack_of(soul("Agent 47"), "Жар 2").content, code)


def test_a_standard_code_reads_with_a_pack_that_has_its_cards():
    code = encode_deck(CONTENT, FIRE)
    assert code.startswith("W1") and decode_deck(pack_of(soul("Odd")).content, code) == FIRE
    with pytest.raises(DeckError, match="holds Spark, which the pack “Test” leaves out"):
        decode_deck(pack_of('leave_out = ["Spark"]').content, code)


def test_a_trial_gives_each_card_to_one_side_in_many_matches_but_not_all():
    pack = pack_of(soul("Odd") + soul("Gull", element="wind") + '[[token]]\nname = "Firebird"\nattack = 4')
    lineups = [GAME.packs.trial_picks(pack.content, pack.changes, Random(seed)) for seed in range(60)]
    for name in ("Odd", "Gull", "Phoenix"):
        lots = [(each, lot) for each in lineups for lot in each.lots if lot.name == name]
        assert 6 <= len(lots) <= 40
        for lineup, lot in lots:
            deck = decode_deck(pack.content, dict(lineup.actions)[lot.seat][1])
            assert deck[name.lower()] == 3 and not deck_problems(pack.content, deck)


def test_a_new_card_is_tried_against_the_same_starter_without_it():
    pack = pack_of(soul("Odd"))
    lineups = [GAME.packs.trial_picks(pack.content, pack.changes, Random(seed)) for seed in range(20)]
    tried = [each for each in lineups if each.lots[0].name == "Odd"]
    assert tried
    for lineup in tried:
        (lot,), picks = lineup.lots, dict(lineup.actions)
        deck = Counter(decode_deck(pack.content, picks[lot.seat][1]))
        rival = pack.content.starters_by_name[picks[1 - lot.seat][1]]
        assert deck - Counter(rival.cards) == {"odd": 3}


def test_a_standard_deck_is_not_judged_by_its_matches_against_a_packs_own():
    pack = pack_of(soul("Odd") + soul("Gull", element="wind"))
    own = {each.id for each in pack.content.starters[:2]}
    lineups = [GAME.packs.trial_picks(pack.content, pack.changes, Random(seed)) for seed in range(40)]
    tried = [(each, seat) for each in lineups for seat, (_, deck) in each.actions if deck in own]
    assert tried and all([lot.seat for lot in lineup.lots] == [seat] for lineup, seat in tried)


def test_chances_are_hidden_for_a_card_far_beyond_ours():
    assert not start(pack_of('[[card]]\nname = "Cinder Imp"\nattack = 15')).edition.has_model
    assert start(pack_of('[[card]]\nname = "Cinder Imp"\nattack = 3')).edition.has_model


def test_a_row_under_the_wrong_heading_or_with_a_taken_name_is_told_only_that():
    for body, cause in (
        ('[[card]]\nname = "Wisp"\nattack = 3', "change it under [[token]]"),
        ('[[card]]\nid = "spark"\nname = "Cinder Imp"', "“Cinder Imp” is already a card"),
    ):
        with pytest.raises(BadPack) as refusal:
            pack_of(body)
        (problem,) = refusal.value.problems
        assert cause in problem.cause and problem.line


def test_a_starter_may_take_the_name_of_a_card_that_is_left_out():
    content = pack_of('leave_out = ["Volcano"]\n[[starter]]\nname = "Volcano"\nlike = "fire"').content
    assert "volcano" in content.starters_by_name and "volcano" not in content.by_id
