import pickle
import re
from random import Random

import pytest
from msgspec.structs import replace
from PIL import ImageFont

from engine.core.packs.merging import read_standard
from engine.core.packs.names import id_from, undrawable
from engine.core.packs.problems import MOST_PROBLEMS, BadPack
from engine.core.packs.reading import MAX_PACK_BYTES
from engine.core.packs.vocabulary import vocabulary
from tests.engine.core.packs.toy import GAME, PACKS, STANDARD, TOP, Content, Graft, Tree, read, told
from tests.support import ROOT

RUSSET, BOSC = STANDARD.trees
CLEAN = f"""{TOP}
[[tree]]
name = "Wild Crab"
fruit = "pear"
ripe_apples = 2
evergreen = true

[[tree.grafts]]
season = "late-summer"

[numbers]
trees = 12
"""


def test_a_row_changes_only_the_fields_that_it_gives():
    pack = read('[[tree]]\nname = "old russet"\nripe_apples = 4\nstock.apples = 7')
    assert pack.content.trees == (replace(RUSSET, ripe_apples=4, stock=Graft("spring", 7)), BOSC)
    assert (pack.name, pack.content.pack) == ("Grove", "Grove")
    assert list(map(str, pack.changes)) == ["Old Russet: ripe apples 3 → 4, stock apples 2 → 7"]


def test_a_pack_adds_renames_and_leaves_out():
    pack = read(
        'leave_out = "BOSC"\n[[tree]]\nid = "old-russet"\nname = "Elder"\nstock = false\n'
        '[[tree]]\nname = "Wild Crab"\nfruit = "pear"'
    )
    assert pack.content.trees == (
        replace(RUSSET, name="Elder", stock=None),
        Tree("wild-crab", "Wild Crab", "pear"),
    )
    assert [change.kind for change in pack.changes] == ["changed", "added", "left out"]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        f"```toml\n{CLEAN}```".replace("Crab", "Ｃｒａｂ").encode(),
        re.sub('"(.*)"', r"“\1”", CLEAN).encode("cp1252"),
        (CLEAN.replace(" ", "\xa0") + "\x1a").encode(),
        CLEAN.replace("\n", "  \n\n\t").replace(" = ", "=").encode(),
        CLEAN.upper().replace("GROVE", "Grove").replace("WILD CRAB", "Wild  Crab").encode(),
        CLEAN.replace("ripe_apples = 2", 'Ripe Apples = "2"').replace("late-summer", "Late Summer").encode(),
        CLEAN.replace("[[", "[").replace("]]", "]").replace("[numbers]", "[[numbers]]").encode(),
        CLEAN.replace("[[tree]]", "[[ Tree ]] # mine")
        .replace("true", '"yes"')
        .replace("12", "12.0")
        .encode(),
    ],
)
def test_a_file_as_people_save_or_type_it_reads_the_same(saved):
    content = read(saved).content
    assert content.trees[2] == Tree("wild-crab", "Wild Crab", "pear", 2, True, (Graft("late-summer"),))
    assert content == read(CLEAN, "").content and content.numbers.trees == 12


def test_a_long_text_may_hold_what_looks_like_a_heading_or_a_quote():
    pack = read('about = """\n[tree]\nTrue = “so”\n"""\n[numbers]\ntrees = 3')
    assert pack.about == "[tree] True = “so”"


@pytest.mark.parametrize(
    "about", ['"a { b"', '"a" # {', "\"a '''\"", '"a" # """', '"a \\" {"', "'{'", '"""{ \\"""\n[a]"""']
)
def test_a_brace_or_quote_within_a_text_or_a_comment_opens_nothing(about):
    assert read(f'about = {about}\nleave_out = "Bosc"').content.trees == (RUSSET,)


def test_a_name_that_is_given_with_an_id_is_taken_as_it_is_spelt():
    assert read('[[tree]]\nid = "bosc"\nname = "BOSC!"').content.trees[1].name == "BOSC!"


def test_every_problem_is_told_at_once_with_its_line_and_the_nearest_spelling():
    assert told(
        """leave_out = ["Bosk"]
        [[tree]]
        name = "Wild Crab"
        fruit = apple
        evergren = true
        ripe_apples = 30
        beside = "old-ruset"
        [[tree.grafts]]
        season = "sprung"
        [[tree]]
        name = "Old Rusett"
        [numbers]
        trees = "many
        """
    ) == [
        "Line 3, leave_out: There is no standard item “Bosk”. Did you mean Bosc?",
        'Line 6: Words go in quotes: fruit = "apple"',
        "Line 7, tree “Wild Crab” › evergren: There is no field “evergren”. Did you mean evergreen?",
        "Line 7, tree “Wild Crab” › evergreen: No apple tree is evergreen.",
        "Line 8, tree “Wild Crab” › ripe_apples: It must be from 0 to 9, not 30.",
        "Line 9, tree “Wild Crab” › beside: There is no tree “old-ruset”. Did you mean old-russet?",
        "Line 11, tree “Wild Crab” › grafts 1 › season: There is no choice “sprung”. Did you mean spring?",
        "Line 13, tree “Old Rusett” › name: There is no tree “Old Rusett”. Did you mean Old Russet? "
        "A new one needs fruit.",
        'Line 15: A quotation mark (") is missing.',
    ]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("ripe_apples =", "Line 5: There is nothing after the ="),
        ("ripe_apples = 2,5", "Line 5: This must be one whole number"),
        ("ripe_apples = 2.5", "whole number from 0 to 9, not “2.5”"),
        ("ripe_apples = true", "whole number from 0 to 9"),
        (f"ripe_apples = {'9' * 900}", "It must be a whole number from 0 to 9"),
        (f"ripe_apples = {'9' * 5000}", "Line 5: A line is at most 1000 characters"),
        ("a." * 400 + "a = 1", "far more deeply"),
        ("ripe_apples: 2", "Line 5: “ripe_apples: 2” cannot be read. Write name = value"),
        ("evergreen = Yes", "Line 5: Write evergreen = true"),
        ("ripe_apples = 5%", "Line 5: Write the number alone: ripe_apples = 5"),
        ("evergreen = 3", "true or false"),
        ("fruit = [1]", "one value"),
        ('fruit = "banana"', "Choose from apple or pear."),
        ('grafts = [{ season = "spring" }', "Line 5: Each [ needs its ]."),
        ('grafts = [{ season = "spring" } { season = "spring" }]', "one comma"),
        ("grafts = [{ ripe apples = 2 }]", 'a name like this goes in quotes: "ripe apples".'),
        ("stock = { apples = 1, Жар = 2 }", 'a name like this goes in quotes: "Жар".'),
        ("grafts = [{ season = spring }]", 'Words go in quotes: "spring".'),
        ('stock = {\nseason = "spring",\n}', "Line 5: All that is between { and } must be on one line."),
        ("grafts = [{ apples = 2 }]", "grafts 1: It needs season."),
        ("grafts = [" + '{ season = "spring" },' * 3 + "]", "at most 2, and has 3"),
        (f"grafts = {'[' * 490}{']' * 490}", "Line 5"),
        ('grafts = [\n{ season = "spring" },\n]\nThe end', "Line 8: “The end” cannot be read."),
        ("serial = 4", "There is no field “serial”"),
        ('name = "Other"', "Line 5: “name” is already on line 4. Is a [[heading]] missing here?"),
        ('[[tree]]\nname = "BOSC"', "Line 5, tree “BOSC”: There is already one like it, on line 3."),
        ('[[tree]]\nname = "梨"\nfruit = "pear"', "cannot show one of its characters (cjk"),
        (f'[[tree]]\nname = "{"x" * 21}"\nfruit = "pear"', "It has 21 characters, and may have 20."),
        ('[[tree]]\nid = "A b"\nname = "Ab"\nfruit = "pear"', "lower-case letters and hyphens"),
        ("[[tree]]\n" * 3, "A pack may have 3 under “tree”, and this has 4."),
        ("[[trees]]\n" * 3, "A pack may have 3 under “tree”, and this has 4."),
        (
            '[[tree]]\nname = "Old Rüsset"\nfruit = "pear"',
            "Line 6, tree “Old Rüsset” › name: “Old Rus",
        ),
        ('[[tree]]\nid = "new"\nname = "Old Russet"\nfruit = "pear"', "“Old Russet” is already a tree."),
        ('[[tree]]\nname = "Lute Player"\nfruit = "pear"', "a player's name"),
        ('ripe_apples = "\\u0000"', "It must be a whole number"),
        ("[numbers]\n[numbers]", "Line 6: There is already a [numbers]."),
        ("[numbrs]\ntrees = 3", "Did you mean numbers?"),
        ('leave_out = ["Old Russet"]', "Line 5, tree “Bosc” › leave_out: This line belongs at the top"),
        ("ripe_apples = 5", "This pack changes nothing"),
    ],
)
def test_one_slip_gives_one_problem_that_names_it(lines, cause):
    (problem,) = told(f'[[tree]]\nname = "Bosc"\n{lines}')
    assert cause in problem


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"", 'The pack must start with game = "orchard".'),
        (b'game = "orchrd"\nname = "x"', "Line 1: There is no game “orchrd”. Did you mean orchard?"),
        (b'game = "orchard"', "The pack needs a name"),
        (b'game = "orchard"\nname = "..."', "The pack needs a name"),
        (b"My pack\n" + TOP.encode(), "Line 1: “My pack” cannot be read."),
        (b"#" * (MAX_PACK_BYTES + 1), "at most 100 KB"),
        (b"{\\rtf1", "plain text"),
        (b"\x81\x8d\xff", "cannot be read"),
    ],
)
def test_a_file_that_is_no_pack_is_told_why(text, cause):
    assert any(cause in problem for problem in told(text))


def test_what_leaving_out_breaks_is_told_by_name():
    assert told('leave_out = ["Old Russet"]')[0].startswith("Tree “Bosc” › beside: There is no tree")


def test_a_flood_of_problems_is_cut_short():
    for flood in ("?\n" * 5000, "[numbers]\n" + "".join(f"x{n} = 1\n" for n in range(5000))):
        assert len(told(flood)) == MOST_PROBLEMS + 1


def test_a_problem_that_quotes_the_file_holds_no_control_characters():
    problems = told('\x1b[2J\n[[tree]]\nname = "a\\u001b\\n"\n"\\u202e" = 1')
    assert problems and all(problem.isprintable() for problem in problems)


def test_any_mangled_file_is_read_or_refused_with_problems():
    rng, passed = Random(1), 0
    for _ in range(400):
        text = list(CLEAN)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 3)] = rng.choice(
                [*"\"'[]{}=.,#\n\\\x00é ", '"""', "[[tree.stock]]\n", ""]
            )
        try:
            passed += bool(read("".join(text), "").changes)
        except BadPack as error:
            assert error.problems and pickle.loads(pickle.dumps(error)).problems == error.problems
    assert 0 < passed < 400


def test_built_in_content_gets_the_same_checks_and_names_its_file():
    sound = '[[tree]]\nid = "fir"\nname = "Fir"\nfruit = "pear"\nserial = 7\n'
    assert read_standard(PACKS, Content(), {"a.toml": sound}).trees == (Tree("fir", "Fir", "pear", serial=7),)
    with pytest.raises(BadPack, match=r"Line 6, a\.toml tree “Fir” › beside: There is no tree"):
        read_standard(PACKS, Content(), {"a.toml": sound + 'beside = "oak"'})


def test_ids_are_words_that_differ_where_names_do():
    assert [id_from(name, 12) for name in ("Wild Crab", "Éva's Pear")] == ["wild-crab", "evas-pear"]
    ids = {
        id_from(name, 12)
        for name in ("Imp", "Imp 2", "Imp 3", "Груша", "Слива", "A very long one", "A very long two")
    }
    assert len(ids) == 7 and all(re.fullmatch("(?=.{1,12}$)[a-z]+(-[a-z]+)*", each) for each in ids)


def test_the_text_font_has_every_character_that_a_pack_may_use():
    font = ImageFont.truetype(ROOT / "images/fonts/Inter-Bold.otf", 12)
    missing = bytes(font.getmask("\U0010fffd"))
    allowed = [chr(code) for code in range(0x2300) if not undrawable(chr(code))]
    assert len(allowed) > 500 and [each for each in allowed if bytes(font.getmask(each)) == missing] == []


def test_the_vocabulary_gives_each_field_with_its_limits():
    page = vocabulary(GAME)
    for line in (
        "| `ripe_apples` | 0 to 9 | 0 | How many. |",
        "| `fruit` | `apple`, `pear` | **needed** |",
        "| `season` | `late-summer`, `spring` |",
        "| `trees` | 2 to 20 | 8 |",
        "| `pear` | Sweeter. |",
    ):
        assert line in page
    assert "serial" not in page
