"""What someone who follows matches and leagues is shown: chances, swings, results and digests."""

import re
from dataclasses import replace
from io import BytesIO
from random import Random

import msgspec
import pytest
from PIL import Image

from benchmarks.offline import play_on, somebody, start_match
from bot.service.accounts import privacy
from bot.service.dispatch.delivery import Receipt
from bot.service.leagues import posts as league_posts
from bot.service.leagues.letters import Digest, ResultIn
from bot.service.lifecycle import listing, progress, seating
from bot.service.matches.info import look_up
from bot.service.matches.stored import load
from bot.service.past import history, trends
from bot.service.posts import watching
from bot.service.posts.letters import Board
from bot.values import Destination
from cogs.league import screens
from cogs.match.replay import _thinned, replay_screen
from cogs.posts import boards  # noqa: F401 (importing it registers the composers)
from cogs.posts.composing import compose
from cogs.ui import scoreline
from cogs.ui.controls import read_control
from cogs.ui.screen import Menu
from engine import Match
from tests.leagues.season import Season

GALLERY = 77


@pytest.fixture
def script(monkeypatch):
    """The first side's chance in each turn, in place of the model's: even unless it is given."""
    chances = {}

    def scripted(match):
        first = float(0 in match.outcome.winners) if match.outcome else chances.get(match.turn, 0.5)
        return first, 1 - first

    monkeypatch.setattr(Match, "chances", scripted)
    return chances


def collect(club, *kinds):
    """The parcels of these kinds from now on, which are composed only when a test asks."""
    parcels = []

    async def courier(parcel):
        parcels.extend([parcel] if isinstance(parcel.letter, kinds) else [])
        return Receipt(parcel.address, parcel.id)

    club.app.outbox.courier = courier
    return parcels


def as_read(text):
    return re.sub(r"^-# |\*\*|\\|\[|\]\(<.*?>\)", "", text, flags=re.MULTILINE).splitlines()


async def duel(club, turn):
    await club.do(lambda tx: play_on(tx, start_match(tx, "soul-gems", 1), turn, None))


async def replay(club, frame, with_chances=True):
    moment, whole = await club.app.read(history.moment, 1, frame), await club.app.read(trends.look_up, 1)
    return replay_screen(moment, whole, None, with_chances)


def jumps(screen):
    return next(row.choices for row in screen.rows if isinstance(row, Menu))


async def test_a_move_that_is_tried_does_not_move_the_chances(club):
    await duel(club, 15)

    def summon(tx):
        stored = load(tx, 1)
        before, seat = stored.match, stored.match.waiting_on[0]
        squares = before.choices(seat, ("summon", "Q")).options
        tried = (before.play(seat, f"summon Q {square.token}") for square in squares)
        after = max(tried, key=lambda each: abs(each.chances()[0] - before.chances()[0]))
        assert after.chances() != pytest.approx(before.chances(), abs=0.005)
        progress.advance(tx, stored, after, stored.seats[seat].user_id)
        return before.chances()[0]

    at_the_start = await club.do(summon)
    match = await club.app.read(look_up, 1)
    assert [each.turn for each in match.trend] == list(range(16))
    assert match.trend[-1].chance == pytest.approx(at_the_start, abs=0.001)
    assert [match.shows_chances_to(user) for user in (1, 2, 3)] == [False, False, True]


async def test_highlights_copy_the_swings_and_the_table_is_told_no_chances(club, script):
    script |= {3: 0.58, 4: 0.66, 5: 0.7, 6: 0.3, 7: 0.3}
    await duel(club, 1)
    await club.do(watching.watch, 1, GALLERY, False, True)
    parcels = collect(club, Board)
    await club.play(1, 7)
    copies = [compose(each).text for each in parcels if each.to is Destination.MIRROR]
    assert len(copies) == 2 and "Person 1 50% → 66%" in copies[0] and "Person 2 34% → 70%" in copies[1]
    at_table = [each for each in parcels if each.to is Destination.TABLE]
    assert len(at_table) == 6 and "%" not in compose(at_table[4]).text


async def test_a_result_is_one_picture_with_the_graph_and_a_replay_jumps(club, script):
    script |= {4: 0.2, 5: 0.2, 6: 0.9, 7: 0.9}
    await duel(club, 7)
    live = await replay(club, 99, with_chances=False)
    assert "%" not in live.text and "graph" not in live.pictures[0].alt
    assert [(each.label, each.detail) for each in jumps(live)] == [(f"Turn {n}", "") for n in (1, 2, 3, 4)]

    parcels = collect(club, Board)
    await club.do(seating.resign, 1, somebody(2))
    (picture,) = compose(parcels[0]).pictures
    assert "Person 2 peaked at 80% in turn 2." in picture.alt
    width, height = Image.open(BytesIO(picture.data)).size
    assert height / width <= 1.1

    choices = jumps(await replay(club, 0))
    assert [(each.label, each.detail) for each in choices[:2]] == [
        ("Turning point 1 · turn 2", "Person 2 50% → 80%"),
        ("Turning point 2 · turn 3", "Person 1 20% → 90%"),
    ]
    there = await replay(club, read_control(choices[1].value).frame)
    assert re.fullmatch(r"Turn 3 · \d+–\d+ LP · Person 1 90%", as_read(there.text)[1])
    assert len((await club.app.read(privacy.export, 1))["matches"][0]["trend"]) == 9


async def test_turns_from_before_chances_were_kept_are_read_from_their_frames(club):
    await duel(club, 6)
    kept = (await club.app.read(look_up, 1)).trend
    club.sql("UPDATE matches SET trend = '[]'")
    assert re.fullmatch(r"Turn 3 · \d+–\d+ LP", scoreline.of_match(await club.app.read(look_up, 1)))
    await club.play(1, 8)
    whole = (await club.app.read(trends.look_up, 1)).readings
    assert whole[:7] == kept and [each.turn for each in whole] == list(range(9))


def test_any_turn_of_the_longest_match_is_a_few_jumps_away():
    rounds = range(1, 201)
    for wanted in rounds:
        current = 0
        for _ in range(3):
            offered = _thinned(rounds, current, 22)
            current = min(offered, key=lambda number, wanted=wanted: abs(number - wanted))
        assert current == wanted and len(offered) == 22


async def test_a_league_posts_each_result_and_each_correction_where_it_is_news(club):
    await club.start(2, "swiss")
    await club.do(league_posts.follow, 1, GALLERY, False)
    club.sql("UPDATE matches SET place_id = 5")
    parcels = collect(club, ResultIn)
    number = await club.beat(2, 1)
    assert sorted(each.address for each in parcels) == [1, GALLERY] and not parcels[0].pings
    assert as_read(compose(parcels[0]).text) == [
        "Person 2 beat Person 1",
        "Cup · round 1 · by resignation · #1",
    ]
    club.sql("UPDATE matches SET place_id = 1")
    await club.correct(number, 1)
    assert [each.address for each in parcels[2:]] == [GALLERY]
    assert as_read(compose(parcels[2]).text) == ["Person 1 beat Person 2", "Cup · round 1 · corrected · #1"]


async def test_a_digest_comes_at_most_weekly_and_pairings_fit_a_phone(club, script):
    await club.start(8, "swiss", days=56, rounds=2)
    parcels = collect(club, Digest)
    await club.wait(hours=1)
    script |= {4: 0.12}
    await club.play(1, 6)
    winner, loser = (seat.user_id for seat in (await club.app.read(look_up, 1)).seats)
    await club.beat(winner, loser)
    for number, chance in ((2, 0.8), (3, 0.42)):
        script[13] = chance
        await club.play(number, 13)
    await club.play(4, 2)

    league = await club.info()
    page = screens.round_page(league, 0, 0)
    live = {match.id: match for match in await club.app.read(listing.matches_by_id, page.live)}
    lines = as_read(screens.round_screen(league, page, live).text)
    assert re.fullmatch(r"Turn 7 · \d+–\d+ LP · Person \d 80%", lines[3]) and lines[7].endswith(" LP · even")
    assert max(map(len, lines)) <= scoreline.LINE

    await club.wait(days=6)
    assert parcels == []
    await club.wait(days=1)
    (screen,) = map(compose, parcels)
    lines = as_read(screen.text)
    assert lines[1] == f"1. Person {winner} · 1" and len(screen.pictures) == 1 and not screen.pings
    assert re.fullmatch(r"Turn 7 · .* 58% · #3", lines[7]), "the closest of those that are past their opening"
    assert lines[8:11] == [
        f"Comeback: Person {winner} beat Person {loser}",
        "From a 12% chance · #1",
        "To play: 3 live matches, 1 more round",
    ]

    await club.wait(days=7)
    assert len(parcels) == 1, "nobody played"
    await club.wait(days=1)
    await club.play(4, 3)
    await club.do(privacy.erase, loser)
    await club.wait(days=6)
    assert len(parcels) == 2 and "Comeback" not in compose(parcels[1]).text
    assert f"Person {loser}" not in compose(parcels[1]).text


async def test_no_hidden_card_shows_in_a_digest(club):
    await club.start(2, "swiss", "whisperer", days=56)
    parcels = collect(club, Digest)
    await club.wait(hours=1)
    await club.play(1, 5)
    await club.wait(days=7)
    match = parcels[0].featured[1]
    position, shown = match.position, compose(parcels[0])
    assert "Turn 3 · 30–30 life" in shown.text
    other = position.edition.rules.imagine(position.table(None), Random(1))
    assert other != position.state
    snapshot = msgspec.json.encode({"state": other, "dice_counter": 0})
    parcels[0].featured[1] = replace(match, _position=lambda: Match.restore(position.edition, b"", snapshot))
    assert compose(parcels[0]) == shown


async def test_a_spectator_goes_from_the_pairings_to_a_board_and_a_turn_of_its_replay(world):
    season = await Season.start(world, [world.alice, world.bob])
    await season.do(lambda tx: play_on(tx, load(tx, 1), 7, None))
    standing = r"-# Turn 4 · \d+–\d+ LP · (even|\w+ \d+%)"
    assert re.search(standing, (await world.ask(world.carol, "matches")).content)
    assert "Turn 4" not in (await world.ask(world.alice, "board", match="1")).content
    pairings = await world.press(world.carol, season.post, "Pairings")
    assert re.search(standing, pairings.content)
    board = await world.choose(world.carol, pairings, "Soul Gems #1")
    assert re.search(standing, board.content)
    there = await world.choose(world.carol, await world.press(world.carol, board, "Replay"), "Turn 3")
    assert "-# Turn 3 · " in there.content
    await season.lose(1, world.bob)
    assert season.said("alice beat bob")
