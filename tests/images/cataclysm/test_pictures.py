"""The board, the character sheet and the cards."""

from io import BytesIO
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageOps

import images
from engine import Match
from engine.cataclysm import GAME
from engine.cataclysm.content.grid import BY_NAME, NAMES, TILES
from engine.cataclysm.content.schema import LASTING
from engine.cataclysm.text.card_text import brief
from images import text as typeset
from images.canvas import Canvas
from images.cataclysm import PAINTER, labels, overlays, tokens
from images.cataclysm.board import viewport
from images.cataclysm.viewport import WHOLE, Viewport
from images.painter import Focus, Scene
from images.theme import MARGIN, TABLE, WIDTH
from tests.engine.cataclysm import support
from tests.engine.cataclysm.support import Skirmish, who


def opened(picture):
    assert len(picture.data) < 200_000 and picture.alt
    image = Image.open(BytesIO(picture.data)).convert("RGB")
    assert image.width == WIDTH
    return image


def differences(first, second):
    """A mask of what differs by more than the choice of palette explains."""
    return ImageChops.difference(first, second).convert("L").point(lambda level: 255 * (level > 24))


def tile_box(tile):
    x, y = WHOLE.corner(tile)
    return x, y, x + WHOLE.size, y + WHOLE.size


def changed_tiles(first, second):
    mask = differences(opened(first), opened(second))
    return {NAMES[tile] for tile in TILES if mask.crop(tile_box(tile)).histogram()[255] > 150}


def focused(fight, *words):
    return images.board(fight.match.view(0), focus=Focus(words, fight.step(*words)))


def assert_clear_margins(image):
    left, top, right, bottom = differences(image, Image.new("RGB", image.size, TABLE)).getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= MARGIN - 8


def test_heights_differ_without_colour():
    terrain = support.land(c3="#", g3="1", i3="2", k3="3")
    grey = opened(images.board(Skirmish(terrain=terrain).match.view(None))).convert("L")
    tiles = [grey.crop(tile_box(BY_NAME[name])) for name in ("c3", "e3", "g3", "i3", "k3")]
    levels = [ImageOps.crop(tile, 6).resize((1, 1), Image.Resampling.BOX).getpixel((0, 0)) for tile in tiles]
    assert all(levels[index + 1] - levels[index] > 20 for index in range(4))


def test_a_move_dims_exactly_the_tiles_that_cannot_be_reached():
    fight = Skirmish(who("davin", "e5", will=3), terrain=support.land(f5="#", e6="1"))
    before, after = (opened(focused(fight, *words)).convert("L") for words in ((), ("move",)))
    spots = {NAMES[tile]: (tile_box(tile)[0] + 9, tile_box(tile)[3] - 20) for tile in TILES}
    free = set(spots) - {"f5", *map(fight.at, range(4))}
    lit = {name for name in free if after.getpixel(spots[name]) > 0.8 * before.getpixel(spots[name])}
    assert lit == set(fight.tokens("move"))


def test_a_token_shows_the_height_of_the_tile_that_it_hides():
    def corner(height):
        fight = Skirmish(who("davin", "e5"), terrain=support.land(e5=height))
        x, y, *_ = tile_box(BY_NAME["e5"])
        return opened(images.board(fight.match.view(None))).crop((x, y, x + 20, y + 20)).convert("L")

    assert all(high - low > 100 for low, high in (corner(height).getextrema() for height in "123"))
    assert len({corner(height).tobytes() for height in "123"}) == 3


def test_an_ability_marks_tiles_in_reach_and_sight():
    fight = Skirmish(
        who("davin", "e5", "spark", will=3), villain=who("zaphis", "e8"), terrain=support.land(f5="1")
    )
    marked = changed_tiles(images.board(fight.match.view(0)), focused(fight, "spark"))
    assert {"a5", "e1", "f5", "e8"} <= marked and not {"g5", "h5", "a4"} & marked


def test_the_last_turns_path_and_hit_are_marked():
    fight = Skirmish(who("davin", "a5", "spark", will=9), villain=who("zaphis", "h5"))
    fight.play("move d5").play("spark zaphis").play("end")
    quiet = Skirmish(who("davin", "d5"), villain=who("zaphis", "h5", hp=57), mover=1)
    assert {"a5", "b5", "c5", "f5", "h6"} <= changed_tiles(
        *(images.board(each.view(None)) for each in (fight, quiet))
    )


@pytest.mark.parametrize("corner", ["a1", "o1", "o15"])
def test_wide_names_and_every_effect_at_once_stay_inside_the_picture(corner):
    effects = [(kind, 20, 3) for kind in sorted(LASTING)]
    beside = {"a1": "b1", "o1": "n1", "o15": "n15"}[corner]
    villain = who("fosfor", corner, hp=500, shield=30, effects=effects, vitality=20, will=18)
    fight = Skirmish(who("gorran", beside, "heavy-blow", will=18, effects=effects), villain=villain)
    view = fight.play("heavy-blow fosfor").view(0)
    assert_clear_margins(opened(images.board(view, ["W" * 32] * 4)))
    assert_clear_margins(opened(images.hand(view)))


def test_the_sheet_shows_its_owner_the_standing_orders():
    match = Skirmish(who("davin", "a1", "parry")).match
    assert images.hand(match.view(0)) != images.hand(match.play(0, "orders parry never").view(0))


def test_before_the_pick_the_hand_is_the_roster():
    match = Match.new("cataclysm", b"roster", plain=True).play(1, "pick nyx")
    roster = images.hand(match.view(0))
    assert_clear_margins(opened(roster))
    assert "Davin" in roster.alt and "Nyx" not in roster.alt and "Fosfor" not in roster.alt


def test_every_card_has_a_picture():
    content = GAME.content()
    for card in GAME.cards(content):
        picture = PAINTER.card(content, card.key)
        assert_clear_margins(opened(picture))
        assert card.name in picture.alt
    assert PAINTER.card(content, "nothing") is None


def test_no_abilitys_summary_is_cut_short_on_the_sheet():
    content, strong = GAME.content(), who("davin", "a1", skills=(20, 20, 20), intelligence=20)
    for ability in (*content.abilities, *(talent for each in content.characters for talent in each.talents)):
        assert typeset.line_width(brief(Skirmish().rules.settings, strong, ability), 25) <= 804


def test_a_waiting_area_marks_the_tiles_that_it_names():
    fight = Skirmish(who("nyx", "i5", will=2), villain=who("zaphis", "e5", "fireball", will=9), mover=3)
    before = images.board(fight.match.view(0))
    fight.play("orders smoke ask", seat=0).play("fireball i5")
    marked = changed_tiles(before, images.board(fight.match.view(0)))
    assert {"k5", "i7", "i3", "j4"} <= marked and not {"l5", "i8", "k4"} & marked


def test_the_sheet_grows_to_show_every_effect():
    effects = [(kind, 20, 3) for kind in sorted(LASTING)]
    few, many = (
        images.hand(Skirmish(who("davin", "a1", effects=effects[:count])).match.view(0)) for count in (2, 9)
    )
    assert opened(many).height >= opened(few).height + 60
    assert all(kind.title() in many.alt for kind in LASTING)


def scene(fight, seat=0, **parts):
    return Scene(fight.view(seat), ("Ann",) * 4, **parts)


def test_inspecting_an_enemy_marks_exactly_the_tiles_that_it_could_hit():
    """With 11 Will, Spark (2 Will, Reach 4) follows a walk of 9."""
    fight = Skirmish(who("davin", "o14"), villain=who("fosfor", "a1", "spark", "mend", "ward", "renew"))
    marked = changed_tiles(PAINTER.board(scene(fight)), PAINTER.board(scene(fight, subject="fosfor")))
    assert marked == {NAMES[tile] for tile in TILES if 0 < tile % 15 + tile // 15 <= 13}


def test_the_panel_marks_the_danger_where_the_viewer_can_go():
    fight = Skirmish(who("davin", "e5", will=1), villain=who("fosfor", "a1", "spark"))
    assert changed_tiles(images.board(fight.match.view(0)), focused(fight)) == {"d5", "f5", "e4", "e6"}


def test_the_key_says_when_only_the_worst_luck_is_fatal():
    """Starfall deals 9, and 14 as a critical."""
    villain = who("fosfor", "a1", "starfall", "mend", "ward", "renew", skills=(0, 10, 0))
    fallen = who("maren", "a2", hp=0), who("tova", "a3", hp=0)
    fatal, safe, safer = (
        opened(focused(Skirmish(who("sefa", "c1", hp=hp), *fallen, villain=villain))).crop((0, 0, WIDTH, 60))
        for hp in (14, 15, 16)
    )
    assert fatal != safe == safer


def test_a_danger_figure_gives_way_to_a_label():
    canvas, tile = Canvas.blank(WIDTH, WIDTH, (0, 0, 0)), BY_NAME["e5"]
    overlays.danger(canvas, WHOLE, {tile: 12}, [tile_box(tile)])
    assert canvas.image.getbbox() is None
    overlays.danger(canvas, WHOLE, {tile: 12}, [tile_box(tile + 1)])
    assert canvas.image.getbbox()


def test_the_panel_shows_what_is_being_chosen_in_a_picture_that_fits_a_phone():
    match, shown = Match.new("cataclysm", b"panel"), []
    while match.turn < 2:
        seat = match.waiting_on[0]
        shown.append(PAINTER.panel(Scene(match.view(seat), ("Ann",) * 4, Focus((), match.choices(seat)))))
        match = match.play(seat, match.default_action(seat))
    assert "Impossible Boy" in shown[0].alt and "recommended" in shown[-2].alt and "board" in shown[-1].alt
    assert all(opened(each).height <= 1.1 * WIDTH for each in shown)


def test_the_public_crop_leaves_nobody_out():
    fight = Skirmish(who("davin", "e5"), who("nyx", "e14"), who("sefa", "f4"), villain=who("zaphis", "g5"))
    port = viewport(scene(fight, None, zoomed=True))
    assert port != WHOLE and all(port.shows(fight[seat].tile) for seat in range(4))


def test_a_destination_shows_the_cards_in_reach():
    with_card, without = (
        focused(Skirmish(who("davin", "a1", *cards, will=5), villain=who("fosfor", "g1")), "move")
        for cards in (("spark",), ())
    )
    assert changed_tiles(with_card, without) == {"c1", "d1"}


@pytest.mark.parametrize(
    ("hero", "villain", "span"), [("e5", "g6", 7), ("a1", "b1", 7), ("d2", "d10", 11), ("a1", "o15", 15)]
)
def test_the_cropped_board_holds_the_viewer_and_the_nearest_enemy(hero, villain, span):
    fight = Skirmish(
        who("davin", hero), who("nyx", "a2", hp=0), who("sefa", "a3", hp=0), villain=who("zaphis", villain)
    )
    port = viewport(scene(fight, zoomed=True))
    assert port.span == span and port.shows(BY_NAME[hero]) and port.shows(BY_NAME[villain])
    assert viewport(scene(fight)) == WHOLE
    assert_clear_margins(opened(PAINTER.board(scene(fight, zoomed=True))))


def test_the_crop_holds_an_ally_who_can_be_healed_or_is_about_to_be_hit():
    heroes = who("davin", "h8", "mend", will=3), who("nyx", "h12"), who("sefa", "a3", hp=0)
    fight = Skirmish(*heroes, villain=who("zaphis", "h1"))
    assert viewport(scene(fight, zoomed=True, focus=Focus((), fight.step()))).shows(BY_NAME["h12"])
    heroes = who("davin", "h1"), who("nyx", "h13", will=1), who("sefa", "a3", hp=0)
    fight = Skirmish(*heroes, villain=who("zaphis", "h6", "longshot", will=4), mover=3)
    fight.play("orders smoke ask", seat=1).play("longshot nyx")
    assert viewport(scene(fight, zoomed=True)).shows(BY_NAME["h13"])


def test_on_the_whole_map_a_danger_figure_leaves_the_cost_of_a_move_clear():
    fight = Skirmish(who("davin", "h8", will=12), villain=who("zaphis", "m13", "deadeye", accuracy=20))
    warned, plain = (
        opened(images.board(fight.match.view(0), focus=Focus(("move",), fight.step("move"), warns)))
        for warns in (True, False)
    )
    box = tile_box(BY_NAME["n12"])
    chip = differences(warned, plain).crop(box).getbbox()
    cost = plain.convert("L").point(lambda level: 255 * (level > 150)).crop(box).getbbox()
    assert cost[3] <= chip[1]


def test_a_notes_tile_is_marked_even_under_a_token_and_draws_the_crop_to_it():
    fight = Skirmish(who("davin", "e5"), villain=who("zaphis", "g5"))
    assert changed_tiles(PAINTER.board(scene(fight)), PAINTER.board(scene(fight, pins=("e5", "m2")))) == {
        "e5",
        "m2",
    }
    assert viewport(scene(fight, zoomed=True, pins=("m8",))).shows(BY_NAME["m8"])


def test_inspecting_a_card_marks_its_reach_and_shows_its_owners_sheet():
    fight = Skirmish(who("davin", "a1"), villain=who("zaphis", "h8", "jab"))
    inspecting = scene(fight, None, subject="zaphis/jab")
    assert changed_tiles(PAINTER.board(scene(fight, None)), PAINTER.board(inspecting)) == {
        "g8",
        "i8",
        "h7",
        "h9",
    }
    assert "Jab: 4 damage" in PAINTER.detail(inspecting).alt


def test_all_turns_since_the_viewers_own_are_marked():
    heroes = who("davin", "a1"), who("nyx", "a5", will=4), who("sefa", "a9")
    before = Skirmish(*heroes, mover=1).match
    match = before.play(1, "move d5")
    while match.waiting_on != (0,):
        match = match.play(match.waiting_on[0], match.default_action(match.waiting_on[0]))
    assert {"b5", "c5"} <= changed_tiles(images.board(match.view(0)), images.board(match.view(None)))


@pytest.mark.parametrize("port", [WHOLE, Viewport(0, 0, 7)])
def test_labels_hide_no_token_and_no_other_label_however_tight_the_huddle(port):
    huddle = [BY_NAME[f"{column}{row}"] for column in "abc" for row in "123"]
    for tiles in list(combinations(huddle, 4))[::9]:
        wanted = [
            labels.Label(tile, text, (255, 0, 0), (255, 0, 0)) for tile in tiles for text in ("−128!", "+12")
        ]
        placed, covered = labels.place(port, wanted, tiles), 0
        assert len(placed) == len(wanted)
        canvas = Canvas.blank(WIDTH, WIDTH + 40, (0, 0, 0))
        for each in placed:
            labels.draw(canvas, port, [each])
            width = typeset.line_width(each.label.text, 30, "bold")
            covered, before = WIDTH * (WIDTH + 40) - canvas.image.getchannel("R").histogram()[0], covered
            assert covered - before > width * 38
        for x, y in map(port.corner, tiles):
            assert canvas.image.crop((x, y, x + port.size, y + port.size)).getbbox() is None


def test_a_token_bears_an_emblem_and_not_the_initial():
    def token(character):
        canvas = Canvas.blank(70, 70)
        tokens.token(canvas, (35, 35), character, 52)
        return canvas.image.tobytes()

    assert all(token(each) == token(replace(each, name="X")) for each in GAME.content().characters)
