"""A backup is restored, and Discord has run ahead of it."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.offline import offline_bot, start_match
from bot.doctor import replay_problem
from bot.service.lifecycle import seating
from bot.service.matches.stored import load
from bot.service.past import history
from bot.service.posts.letters import Secrecy
from bot.service.upkeep import restoring
from bot.store.backups import back_up
from cogs.ui import wording
from cogs.ui.links import PlayPack
from engine.core.dice import seed_hash
from engine.core.events import Ending
from engine.play.verification import verify
from tests.leagues.season import Season
from tests.mishaps.tables import duel, person, ratings, said, seat, turn_of, write
from tests.packs import gems, keep, remove
from tests.world import full_text

pytestmark = pytest.mark.usefixtures("blank_boards")


def take_backup(world):
    back_up(world.app.database.path, Path("copy.db"))


async def restore(world):
    await world.app.close()
    shutil.copy("copy.db", world.app.database.path)
    await world.restart()
    await world.wait(seconds=15)


async def test_a_live_match_gets_a_fresh_post_ping_and_clock(world):
    actor, _ = await duel(world)
    await world.wait(hours=11)
    panel = await world.press(actor, await world.last_post(), "Play")
    take_backup(world)
    await world.pass_turn()
    await world.wait(hours=5)
    await restore(world)
    post = await world.last_post()
    assert "restored from a backup" in await said(world) and post.attachments
    assert f"{actor.mention} your turn" in post.content
    assert "moved on" in (await world.press(actor, panel, "Pass")).content
    await world.wait(hours=11, minutes=59)
    assert await turn_of(world) == 1 and (await world.stored()).row.rated
    await world.wait(minutes=1)
    assert await turn_of(world) == 2


async def test_a_match_whose_seed_is_out_is_called_off_and_a_moderator_can_give_its_result(world):
    await duel(world, turn=3)
    take_backup(world)
    await world.resign(world.bob)
    await restore(world)
    assert "no longer secret" in (await world.last_post()).content and not ratings(world)
    await world.press(world.mod, await world.ask(world.mod, "admin correct", match="1"), "Win for alice")
    assert ratings(world) == {"alice": (1, 0, 0), "bob": (0, 0, 1)}


async def test_a_match_is_unrated_if_the_bot_cannot_tell_whether_its_seed_is_out(world):
    await duel(world, turn=3)
    take_backup(world)
    await world.set_access(world.channel, world.guild.me, read_message_history=False)
    await restore(world)
    assert "now unrated" in await said(world)
    await world.resign(world.bob)
    assert not ratings(world)


async def test_no_number_is_used_twice_so_an_old_button_resigns_no_new_match(world):
    take_backup(world)
    assert await seat(world) == 1
    question = await world.ask(world.alice, "match resign")
    await restore(world)
    new = await seat(world)
    await world.ask(world.alice, "match resign")
    assert "no match #1" in (await world.press(world.alice, question, "Resign")).content
    assert new != 1 and not (await world.stored(new)).match.outcome


async def test_a_match_keeps_its_pack_and_an_old_button_reaches_no_newer_version(world):
    await keep(world.app, world.guild.id, gems(77))
    await world.begin_turn(pack="Quick")
    await remove(world.app, world.guild.id, "Quick")
    take_backup(world)
    lost = await keep(world.app, world.guild.id, gems(88))
    await restore(world)
    await keep(world.app, world.guild.id, gems(99))
    assert "no longer has" in (await world.press_id(world.alice, PlayPack(lost).id)).content
    await world.pass_turn()
    await world.resign(world.bob)
    played = verify((await world.app.read(history.whole, 1)).record()).match
    assert played.edition.content.numbers.starting_lp == 77 and not (await world.stored()).row.rated


async def test_a_draw_offer_that_was_withdrawn_since_the_backup_does_not_come_back(world):
    await duel(world, turn=3)
    await world.ask(world.alice, "match draw")
    offer = await world.last_post()
    take_backup(world)
    await world.press(world.alice, offer, "Decline")
    await restore(world)
    assert "no longer open" in (await world.press_again(world.bob, offer, "Accept")).content


async def test_m69_cards_come_from_a_new_seed_whose_hash_is_posted_and_the_record_verifies(world):
    await duel(world, turn=3, game="whisperer")
    take_backup(world)
    before = (await world.stored()).match
    await restore(world)
    after = (await world.stored()).match
    assert [side.hand for side in after.state.sides] == [side.hand for side in before.state.sides]
    assert all(new.deck != old.deck for new, old in zip(after.state.sides, before.state.sides, strict=True))
    posted = re.findall(r"SHA-256.*`(\w{64})`", await said(world))
    assert len(set(posted)) == 2 and after.seeds[1].hex() not in await said(world)
    await world.pass_turn()
    await write(world, seating.resign, 1, person(world.bob))
    revealed = re.findall(r"`(\w{64})`", (await world.last_post()).content)
    assert [seed_hash(bytes.fromhex(seed)) for seed in revealed] == posted
    assert len(verify((await world.app.read(history.whole, 1)).record(), *posted).seeds) == 2


async def test_m69_a_player_who_quotes_the_hash_hides_nothing(world):
    await duel(world, turn=3)
    take_backup(world)
    await write(world, seating.resign, 1, person(world.bob))
    await world.bob.send(
        await world.place(), f"{world.env.bot.user.mention} `{seed_hash((await world.stored()).row.seed)}`"
    )
    await restore(world)
    assert (await world.stored()).row.ending is Ending.SEED_REVEALED


async def test_m69_a_hash_that_the_bot_only_repeats_hides_nothing(world):
    await duel(world, turn=3)
    take_backup(world)
    await write(world, seating.resign, 1, person(world.bob))
    stored = await world.stored()
    echo = wording.escape(f"`{seed_hash(stored.row.seed)}`")
    await world.env.bot.get_partial_messageable(stored.row.place_id).send(echo)
    await restore(world)
    assert (await world.stored()).row.ending is Ending.SEED_REVEALED


async def test_m69_a_second_ending_before_the_first_is_found_does_not_stand(world):
    await duel(world, turn=3)
    await write(world, seating.resign, 1, person(world.alice))
    await write(world, restoring.carry_on, 1, Secrecy.REVEALED)
    assert (await world.stored()).row.ending is Ending.SEED_REVEALED
    assert not any(map(any, ratings(world).values())) and "had ended since" in await said(world)


async def test_m69_seeks_and_lobbies_are_closed_and_say_why(world):
    await world.ask(world.alice, "seek", game="soul-gems")
    await world.ask(world.carol, "play", game="whisperer")
    take_backup(world)
    await restore(world)
    assert world.sql("SELECT stage FROM matches") == [("closed",)] and not world.sql("SELECT * FROM seeks")
    told = [full_text(message) for message in world.channel.history()]
    assert sum("restored from a backup" in text for text in told) == 2
    assert any(f"{world.alice.mention} Your seek" in text for text in told)
    await world.ask(world.bob, "seek", game="soul-gems")
    assert len(world.sql("SELECT * FROM matches")) == 1


async def test_m69_the_old_dice_are_gone_before_anyone_can_act_despite_a_damaged_match(
    tmp_path,
):
    bot = await offline_bot(tmp_path / "live.db")
    for user in (1, 3):
        await bot.app.write(start_match, "soul-gems", user)
    await bot.app.close()
    with closing(sqlite3.connect(back_up(tmp_path / "live.db", tmp_path / "copy.db"))) as db, db:
        db.execute("UPDATE matches SET snapshot = '{' WHERE id = 1")
    bot = await offline_bot(tmp_path / "copy.db")
    try:
        assert await bot.app.write(lambda tx: len(load(tx, 2).match.seeds)) == 2
        assert await bot.app.read(lambda tx: replay_problem(tx, load(tx, 2))) == ""
    finally:
        await bot.app.close()


async def test_m69_an_offer_of_a_seat_does_not_come_back(world):
    await duel(world, friendly=True)
    await write(world, seating.substitute, 1, person(world.alice), None, person(world.carol), False)
    offer = await world.last_post()
    take_backup(world)
    await restore(world)
    assert "no longer open" in (await world.press_again(world.carol, offer, "Take the seat")).content


async def test_m69_a_knockout_match_that_had_ended_sends_nobody_through_until_its_organiser_says(world):
    season = await Season.start(world, [world.alice, world.bob, world.carol, world.dave], "knockout")
    lost = await season.match_of(world.alice)
    await season.lose(await season.match_of(world.carol), world.carol)
    take_backup(world)
    await season.lose(lost, world.alice)
    await restore(world)
    assert not await season.live() and "organiser will enter its result" in await said(world, lost)
    assert sum("its result was lost" in text for text in world.pings(world.mod)) == 1
    await world.press(
        world.mod, await world.ask(world.mod, "league correct", match=str(lost)), "Win for dave"
    )
    ((final, seated),) = (await season.live()).items()
    assert {actor.id for actor in seated} == {world.bob.id, world.dave.id} and final > 100
