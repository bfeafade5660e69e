"""What becomes of a pack's version in seasons, rematches and results."""

from dataclasses import replace

import pytest

from benchmarks.offline import somebody
from bot.errors import Refusal
from bot.service import contents
from bot.service.leagues import organising
from bot.service.lifecycle import seating
from bot.service.lobbies import lobby, tries
from bot.service.matches import archive
from bot.service.matches.info import look_up
from bot.service.packs import finding
from bot.service.past import history
from bot.service.ratings import records
from bot.values import Pace, Terms, Unrated, Venue
from cogs.league import screens
from cogs.posts.composing import compose
from engine.play.verification import verify
from engine.registry import find_game
from tests.packs import gems, keep, plain, remove

HERE = Venue(1, 1, in_place=True)


async def start(club, file, game="soul-gems"):
    """Player 1 against player 2, as match 1."""
    pack = await club.app.read(finding.find_by_id, 1, await keep(club.app, 1, file))
    await club.do(
        lobby.open_lobby, Terms(find_game(game), HERE, pace=Pace.NONE, pack=pack), somebody(1), somebody(2)
    )
    await club.do(lobby.accept, 1, 0, somebody(2))
    await club.do(lobby.start, 1, somebody(1))


def starting_lp(match):
    return match.position.edition.content.numbers.starting_lp


async def test_a_season_keeps_one_version_and_no_result_or_correction_is_rated(club):
    await club.open(4, "knockout")
    for foreign in (await keep(club.app, 2, gems(55)), await keep(club.app, 1, plain("Flat"))):
        with pytest.raises(Refusal):
            await club.do(organising.change, 1, organising.Change(pack=foreign))
    await club.do(organising.change, 1, organising.Change(pack=await keep(club.app, 1, gems(77))))
    sign_up = screens.main_screen(await club.info()).text
    assert "Quick v1" in sign_up and "Unrated (pack)" in sign_up
    await keep(club.app, 1, gems(88))
    await remove(club.app, 1, "Quick")
    await club.start()
    await club.play(club.match(1, 4), 3)
    first = await club.beat(4, 1)
    await club.correct(first, 1)
    await club.beat(2, 3)
    final = await club.app.read(look_up, club.match(1, 2))
    assert (final.pack.number, starting_lp(final), final.unrated) == (1, 77, Unrated.PACK)
    assert not club.sql("SELECT * FROM ratings") and not club.sql("SELECT * FROM results WHERE rated")
    record = await club.app.read(records.of_person, 1, 1)
    assert record.played == 1 and not record.against_people


async def test_a_rematch_shows_the_newest_version_and_a_try_keeps_an_archived_matchs_own(club):
    await start(club, gems(77))
    await club.play(1, 3)
    await club.do(seating.resign, 1, somebody(1))
    await keep(club.app, 1, gems(88))
    await club.do(lobby.rematch, 1, HERE, somebody(1))
    rematch, _ = await club.do(lobby.rematch, 1, HERE, somebody(2))
    assert rematch.pack.number == 2 and not all(seat.accepted for seat in rematch.seats)

    await remove(club.app, 1, "Quick")
    await club.do(archive.pack, 1)
    assert (
        verify((await club.app.read(history.whole, 1)).record()).match.edition.content.numbers.starting_lp
        == 77
    )
    frames = (await club.app.read(look_up, 1)).frames
    tried = await club.app.write(tries.try_from, 1, frames - 2, None, HERE, somebody(1))
    assert (tried.pack.number, starting_lp(tried)) == (1, 77)


@pytest.mark.parametrize(("life", "has_chances"), [(21, True), (400, False)])
async def test_chances_are_kept_only_where_the_pack_leaves_them_a_meaning(club, life, has_chances):
    await start(club, gems(life))
    await club.play(1, 3)
    trend = (await club.app.read(look_up, 1)).trend
    assert trend and all((reading.chance is not None) == has_chances for reading in trend)


async def test_a_post_that_discord_rejected_goes_again_without_the_packs_words(club):
    sent, deliver = [], club.app.outbox.courier

    async def note(parcel):
        sent.append(parcel)
        return await deliver(parcel)

    club.app.outbox.courier = note
    await start(club, gems(77, "Rude"))
    first = next(parcel for parcel in sent if parcel.moment)
    assert "Rude" in compose(first).text and "Rude" not in compose(replace(first, plain=True)).text


async def test_only_so_many_contents_are_kept_in_memory(club):
    def read_many(tx):
        return [contents.read(tx, contents.keep(tx, str(number))) for number in range(100)]

    assert await club.app.write(read_many) == [str(number) for number in range(100)]
    assert len(contents._cached) == 64
