"""Deck lists as people write them, share codes, and fuzzing of both."""

from binascii import crc_hqx
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.whisperer.content.decks import (
    DeckError,
    deck_cards,
    deck_problems,
    decode_deck,
    encode_deck,
    find_starter,
)
from engine.whisperer.content.lists import MAX_BYTES, NOT_A_LIST, TOO_LARGE, read_deck, write_list
from tests.engine.whisperer.support import CONTENT

FIRE = find_starter(CONTENT, "fire").cards
ROWS = [(count, card.name) for card, count in deck_cards(CONTENT, FIRE)]
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def written(form, between="\n"):
    """The form's fields are the count, the name, the row's number and the cost."""
    costs = {card.name: card.cost for card in CONTENT.cards}
    return between.join(form.format(count, name, n, costs[name]) for n, (count, name) in enumerate(ROWS, 1))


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
FORMS += ["- {} {}", "{} {}  # good", "  {}   {}  ", "{1}: {0}", "{}.0,{},"]
FORMS += ["{1} {0}", "{1} ({0} copies)", "{} of {}", "{0}x ({3}) {1}", "{} {} - good", "{1}\t{0}\t{3}"]
FORMS += ["{2}. {0} {1}", "{2}) {1} x{0}", "{2}. {1}, {0}", "1. {1} x{0}", "+ {} {}", "- [x] {} {}"]
REPEATED = [name for count, name in ROWS for _ in range(count)]


@pytest.mark.parametrize(
    "source",
    [
        *map(written, FORMS),
        "\n".join(REPEATED),
        "\n".join(f"{n}. {name}" for n, name in enumerate(REPEATED, 1)),
        "#\tName\n" + "\n".join(f"{n}\t{name}" for n, name in enumerate(REPEATED, 1)),
        "No.,Card,Qty\n" + written("{2},{1},{0}") + "\n,,40",
        "Name,Count,Notes\n" + written('"{1}",{0},"cheap; fast, my #1"'),
        "Name,Count,Notes\n" + written('{1},{0},"two\nlines"'),
        "Burn 2\n" + PLAIN.replace("\n", "\nRemoval (6)\n", 1) + "\n40 cards in total\nHave fun!",
        f"```{PLAIN}```",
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


@pytest.mark.parametrize("between", [" ", ", ", ";", " / "])
@pytest.mark.parametrize("form", ["{} {}", "{}x {}", "{1} x{0}", "{1},{0}", "{1} {0}", "{1}\t{0}"])
def test_a_list_on_one_line_is_read(form, between):
    assert read_deck(CONTENT, written(form, between)).deck == FIRE


def test_one_line_may_have_a_title_and_a_total():
    assert read_deck(CONTENT, f"My burn deck: {written('{} {}', ' ')} Total: 40").deck == FIRE
    assert read_deck(CONTENT, " ".join(REPEATED)).deck == FIRE
    assert read_deck(CONTENT, written("{} {}", " ").replace(" 2 Ember", "\t2 Ember")).deck == FIRE


def test_problems_on_one_line_are_named_and_counts_are_not_guessed():
    assert problems("3 Spark 2 Cindr Imp 4 Kindle")[:2] == (
        "Line 1: There is no card called “Cindr Imp”. Did you mean Cinder Imp?",
        "Line 1: Kindle has 4 copies; a deck holds at most 3.",
    )
    assert problems("Spark 3 Kindle 2 Fireball") == (NOT_A_LIST,)


@pytest.mark.parametrize("line", ["999999999999 Spark", "100 Kraken", "50 Sparc", "4 Qwerty", "Qwerty x4"])
def test_a_wrong_first_line_is_not_taken_for_a_title(line):
    assert problems(f"{line}\n{PLAIN}")[0].startswith("Line 1: ")


def test_a_title_is_kept():
    assert read_deck(CONTENT, f"Deck: Hot stuff\n{PLAIN}").title == "Hot stuff"
    assert read_deck(CONTENT, f"Phoenix and Spark\n{PLAIN}").title == "Phoenix and Spark"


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


@pytest.mark.parametrize(
    "extra",
    [
        *(
            f"{heading}\n1 War Drum\n2 Kraken"
            for heading in (
                "Sideboard",
                "SIDEBOARD:",
                "// Sideboard",
                "Side deck (3)",
                "[Maybeboard]",
                "!side",
            )
        ),
        "**Sideboard**\nSouls\n1 War Drum\n2 Lightning Bolt",
        "SB: 1 War Drum\nSB: 2 Kraken",
        "Sideboard: 1 War Drum, 2 Kraken",
        "1 War Drum (sideboard)\n2x Kraken [Sideboard]",
    ],
    ids=ascii,
)
def test_cards_outside_the_main_deck_are_left_out_with_a_remark(extra):
    read = read_deck(CONTENT, f"{PLAIN}\n\n{extra}")
    (remark,) = read.remarks
    assert read.deck == FIRE and remark.startswith("Left out 3 cards in the sideboard")


@pytest.mark.parametrize(
    "source",
    [
        f"Sideboard\n3 Kraken\n\nMain deck\n{PLAIN}",
        f"{written('{} {}', ' ')} Sideboard 3 Kraken",
        f"Board,Count,Name\nsideboard,3,Kraken\n{written('main,{},{}')}",
    ],
    ids=len,
)
def test_a_sideboard_may_come_first_or_on_one_line_or_in_a_column(source):
    read = read_deck(CONTENT, source)
    assert read.deck == FIRE and "3 cards" in read.remarks[0]


def test_a_sideboard_does_not_make_up_a_short_deck():
    assert problems(f"{PLAIN.replace('3 Spark', '2 Spark')}\nSideboard\n1 War Drum") == (
        "A deck is exactly 40 cards and this has 39: add 1.",
        f"Line {len(ROWS) + 1} was passed over: “Sideboard”.",
        f"Left out 1 card in the sideboard (line {len(ROWS) + 2}): Whisperer has none.",
    )


@pytest.mark.parametrize("note", ["# or sideboard it", "- sideboard against Water", "// sideboard"])
def test_a_note_about_the_sideboard_leaves_nothing_out(note):
    read = read_deck(CONTENT, PLAIN.replace("3 Spark", f"3 Spark {note}"))
    assert (read.deck, read.remarks) == (FIRE, ())


@pytest.mark.parametrize(
    "source",
    [
        '<?xml version="1.0"?>\n<Deck>\n' + written('<Cards Quantity="{}" Name="{}"/>') + "\n</Deck>",
        f"<deck>{written('<card><n>{}</n><name>{}</name></card>')}</deck>".encode("utf-16"),
        '{"cards": [{"name": "Spark", "count": 3}]}',
        f"<!DOCTYPE html><ul>{written('<li>{} {}</li>')}</ul>",
        r"{\rtf1\ansi 3 Spark\par}",
        written("{} {} (WSP) 101"),
        b"%PDF-1.7\n1 0 obj\n<< /Length 3 >>",
        b"PK\x03\x04\x14\0",
        b"\x89PNG\r\n\x1a\n\0",
        "https://example.org/decks/3",
    ],
    ids=lambda value: ascii(value[:8]),
)
def test_another_format_gets_one_refusal_that_says_what_is_read(source):
    (problem,) = problems(source)
    assert problem.startswith(NOT_A_LIST) and "share code" in problem and "CSV" in problem


def test_m83_every_line_passed_over_is_named_when_a_list_comes_out_short():
    source = "Burn\n3 Spark\nQwerty Uiop\n\nSwifts:\n# 2 Fireball\n3 Kindle"
    named = tuple(
        f"Line {number} was passed over: “{text}”."
        for number, text in ((1, "Burn"), (3, "Qwerty Uiop"), (5, "Swifts:"), (6, "# 2 Fireball"))
    )
    assert read_deck(CONTENT, source, unfinished=True).remarks == problems(source)[1:] == named
    assert read_deck(CONTENT, PLAIN.replace("\n", "\nQwerty Uiop\n", 1)).remarks == ()


@pytest.mark.parametrize("title", ["Phoenix", "Phoenix 2", "Hot stuff"])
def test_a_code_under_a_title_is_read(title):
    read = read_deck(CONTENT, f"{title}\n`{encode_deck(CONTENT, FIRE)}`")
    assert (read.deck, read.title) == (FIRE, title)


def test_a_code_beside_a_list_is_never_ignored_in_silence():
    same, other = encode_deck(CONTENT, FIRE), encode_deck(CONTENT, {"spark": 1})
    assert read_deck(CONTENT, f"{PLAIN}\n{same}").remarks == ()
    assert "code differs" in read_deck(CONTENT, f"{PLAIN}\n{other}").remarks[0]
    assert "share code" in problems(f"3 Spark\n3 Kindle\n{same}")[-1]
    assert "line 2 adds no card" in read_deck(CONTENT, f"{same}\n2 Kraken").remarks[0]


@pytest.mark.parametrize("deck", [{}, FIRE | {"spark": 1, "phoenix": 1}, FIRE | {"kraken": 4}], ids=len)
def test_any_share_code_is_read_as_an_unfinished_deck(deck):
    code = encode_deck(CONTENT, deck)
    assert read_deck(CONTENT, f"In case you want it back: `{code}`", unfinished=True).deck == deck
    assert "exactly 40" in problems(code)[-1]


def test_a_bad_count_hides_no_other_problem():
    assert problems("3 Spark\n1.5 Fierball\n4 Kindle") == (
        "Line 2: “1.5” is not a count. Give a whole number from 0 to 3.",
        "Line 2: There is no card called “Fierball”. Did you mean Fireball?",
        "Line 3: Kindle has 4 copies; a deck holds at most 3.",
        "A deck is exactly 40 cards and this has 7, not counting line 2.",
    )
    assert len(problems(PLAIN.replace("3 Spark", "-3 Spark"))) == 1


def test_over_64_kb_is_refused():
    padded = PLAIN + "\n" + ("#" * 99 + "\n") * 700
    assert read_deck(CONTENT, padded[:MAX_BYTES]).deck == FIRE
    assert problems(padded[: MAX_BYTES + 1]) == problems("é" * (MAX_BYTES // 2 + 1)) == (TOO_LARGE,)


def test_over_2000_lines_are_refused():
    assert problems(PLAIN + "\nSouls" * 2000) == ("That has over 2,000 lines, far too many for a deck list.",)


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
        letters = list(written(rng.choice(FORMS), rng.choice("\n\n ")))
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
