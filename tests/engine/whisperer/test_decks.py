"""Deck lists as people write them, share codes, and fuzzing of both."""

from binascii import crc_hqx
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.whisperer.decklist import MAX_BYTES, TOO_LARGE, read_deck, write_list
from engine.whisperer.decks import (
    DeckError,
    deck_cards,
    deck_problems,
    decode_deck,
    encode_deck,
    find_starter,
)
from tests.engine.whisperer.support import CONTENT

FIRE = find_starter(CONTENT, "fire").cards
ROWS = [(count, card.name) for card, count in deck_cards(CONTENT, FIRE)]
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def written(form):
    return "\n".join(form.format(count, name) for count, name in ROWS)


def problems(source):
    with pytest.raises(DeckError) as error:
        read_deck(CONTENT, source)
    return error.value.problems


PLAIN = written("{} {}")
FORMS = [
    "{}x {}",
    "{} x {}",
    "{1} x{0}",
    "{1} ×{0}",
    "{1},{0}",
    "{};{}",
    "{1}\t{0}",
    '"{1}","{0}"',
    "{1} ({0})",
]
FORMS += ["- {} {}", "{} {}  # good", "  {}   {}  ", "{1}: {0}", "{}.0,{},", "\x1b[1m{} {}\x1b[0m"]


@pytest.mark.parametrize(
    "source",
    [
        *map(written, FORMS),
        "\n".join(name for count, name in ROWS for _ in range(count)),
        "Count,Name\n" + written("{},{}"),
        "Card;Cost;Qty\n" + written("{1};7;{0}"),
        "My burn deck\n\nSouls (24)\n// early\n" + PLAIN.replace("\n", "\n\nSwifts:\n", 1) + "\nTotal: 40",
        PLAIN.upper(),
        PLAIN.replace("'", "’"),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("'", "’").encode("cp1252"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-be"),
        f"```\n{PLAIN}\n```",
        f"Try this: {encode_deck(CONTENT, FIRE).lower()}",
    ],
    ids=lambda source: ascii(source[:24]),
)
def test_a_list_is_read_however_it_is_written(source):
    assert read_deck(CONTENT, source).deck == FIRE


def test_a_title_is_kept():
    assert read_deck(CONTENT, f"Deck: Hot stuff\n{PLAIN}").title == "Hot stuff"


def test_every_problem_is_given_at_once_by_line():
    assert problems("3 Cinder Imp\n2 Fierball\n\n4 Spark\n1 Wisp\n1 Cinder Imp") == (
        "Line 2: There is no card called “Fierball”. Did you mean Fireball?",
        "Line 4: Spark has 4 copies; a deck holds at most 3.",
        "Line 5: Wisp is a token, which no deck can hold.",
        "Line 6: Cinder Imp has 4 copies; a deck holds at most 3. It is also on line 1.",
        "A deck is exactly 40 cards and this has 11: add 29.",
    )


@pytest.mark.parametrize(
    "line", ["-1 Spark", "1.5 Spark", "#DIV/0!,Spark", '3,"Spark', "9" * 5000 + " Spark"], ids=len
)
def test_a_doubtful_line_is_named(line):
    assert problems(f"Count,Name\n{line}\n3,Kindle")[0].startswith("Line 2: ")


def test_an_unfinished_deck_is_read_on_request():
    assert read_deck(CONTENT, "3x cinder imp\nSpark,2", unfinished=True).deck == {"cinder-imp": 3, "spark": 2}


def test_over_64_kb_is_refused():
    padded = PLAIN + "\n" + ("#" * 99 + "\n") * 700
    assert read_deck(CONTENT, padded[:MAX_BYTES]).deck == FIRE
    assert problems(padded[: MAX_BYTES + 1]) == problems("é" * (MAX_BYTES // 2 + 1)) == (TOO_LARGE,)


def test_a_share_code_never_changes():
    assert decode_deck(CONTENT, "W1PM1XMKQH1") == {"cinder-imp": 3, "spark": 1, "night-stalker": 2}


def test_any_one_mistyped_letter_of_a_code_is_noticed():
    code = encode_deck(CONTENT, FIRE)
    for place in range(len(code)):
        for letter in set("07AMZ") - {code[place]}:
            with pytest.raises(DeckError):
                decode_deck(CONTENT, code[:place] + letter + code[place + 1 :])


@SEEDED
@given(st.dictionaries(st.sampled_from([card.id for card in CONTENT.cards]), st.integers(1, 3), min_size=1))
def test_codes_and_lists_round_trip(deck):
    assert decode_deck(CONTENT, encode_deck(CONTENT, deck)) == deck
    assert read_deck(CONTENT, write_list(CONTENT, deck), unfinished=True).deck == deck


@SEEDED
@given(st.binary() | st.text())
def test_junk_is_refused_with_a_reason(source):
    assert all(problems(source))


def test_fuzzed_lists_give_a_legal_deck_or_problems():
    rng = Random(1)
    scraps = [*"\n\r\t,;|\"'#x-()[]:0319 \0²٣\ud800\x0b\x1c", "Spark", "Count", "Name", "W1AAAA", "", "1e9"]
    read = 0
    for _ in range(600):
        letters = list(written(rng.choice(FORMS)))
        for _ in range(rng.randrange(1, 8)):
            place = rng.randrange(len(letters))
            letters[place : place + rng.choice((0, 1, 9))] = rng.choices(scraps, k=rng.randrange(4))
        with suppress(DeckError):
            assert not deck_problems(CONTENT, read_deck(CONTENT, "".join(letters)).deck)
            read += 1
    assert 0 < read < 600


def test_fuzzed_codes_with_a_sound_checksum_give_cards_or_problems():
    rng, digits = Random(2), "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
    read = 0
    for _ in range(3000):
        body = "W1" + "".join(rng.choices(digits + "0" * 8, k=rng.randrange(12)))
        crc = crc_hqx(body.encode(), 0xFFFF)
        with suppress(DeckError):
            deck = decode_deck(CONTENT, body + "".join(digits[crc >> shift & 31] for shift in (0, 5, 10, 15)))
            assert decode_deck(CONTENT, encode_deck(CONTENT, deck)) == deck
            read += 1
    assert 0 < read < 3000
