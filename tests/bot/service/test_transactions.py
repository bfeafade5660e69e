"""One writer, whole transactions, and a press that loads its match once."""

import asyncio
import sqlite3
from contextlib import closing

import aiosqlite
import pytest
from sqlalchemy import event

from bot.errors import Refusal
from bot.service import facts
from bot.service.lifecycle.starting import start_match
from bot.service.matches import stored
from bot.service.posts import letters, sending
from bot.values import Destination, Person, Terms, Venue
from cogs.posts import composing
from cogs.ui.screen import Screen
from engine.core.game import Level
from engine.registry import find_game

pytestmark = pytest.mark.database_thread


def remember_many(tx, started=None):
    for number in range(50):
        facts.remember(tx, f"fact {number}", "")
        if started and number == 10:
            started.set()


def remembered(world):
    return world.sql("SELECT count(*) FROM facts WHERE key LIKE 'fact %'")[0][0]


def can_lock(path):
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


async def test_a_write_runs_on_aiosqlite_and_holds_the_lock_from_its_first_read(world):
    def look(tx):
        facts.recall(tx, "anything")
        return tx.db.connection().connection.driver_connection, can_lock(world.app.database.path)

    driver, was_free = await world.app.write(look)
    assert isinstance(driver, aiosqlite.Connection) and not was_free
    assert (await world.app.read(look))[1]


async def test_a_cancelled_task_leaves_its_transaction_neither_half_done_nor_open(world):
    started = asyncio.Event()
    under_way = asyncio.create_task(world.app.write(remember_many, started))
    await started.wait()
    queued = asyncio.create_task(world.app.write(facts.remember, "fact queued", ""))
    await asyncio.sleep(0)
    for task in (under_way, queued):
        task.cancel()
    await asyncio.wait([under_way, queued])
    await world.app.write(facts.remember, "next", "")
    assert under_way.cancelled() and remembered(world) == 50 and can_lock(world.app.database.path)


async def test_a_refusal_half_way_saves_nothing(world):
    def refuse(tx):
        remember_many(tx)
        raise Refusal("No.")

    with pytest.raises(Refusal):
        await world.app.write(refuse)
    assert remembered(world) == 0 and can_lock(world.app.database.path)


async def test_a_press_is_one_transaction_with_one_load(world, monkeypatch):
    actor, _ = await world.begin_turn()
    post, loads, transactions, read = await world.last_post(), [], [], stored._read
    await world.ask(actor, "move", action="summon P a2")
    monkeypatch.setattr(stored, "_read", lambda tx, ids: loads.append(ids) or read(tx, ids))
    for engine in world.app.database._engines.values():
        event.listen(engine.sync_engine, "begin", transactions.append)
    shown = await world.press(actor, post, "Play")
    assert "takes back" in (await world.press(actor, shown, "Undo")).content
    assert (len(loads), len(transactions)) == (2, 2)


async def test_a_match_starts_with_no_lobby_and_its_end_calls_the_hook_once(world, monkeypatch):
    ended = []
    monkeypatch.setattr(
        "bot.service.leagues.scoring.score", lambda tx, match: ended.append(match.row.winners)
    )
    terms = Terms(find_game("soul-gems"), Venue(world.guild.id, world.channel.id))
    await world.app.write(start_match, terms, [Person(world.alice.id, "alice"), Level.RANDOM])
    await world.app.outbox.drain()
    assert world.alice.mention in (await world.posts())[0].content and not ended
    await world.resign(world.alice)
    assert ended == [[1]]


async def test_a_letter_needs_no_match(world, monkeypatch):
    monkeypatch.setitem(composing._composers, letters.Verbatim, lambda _, letter: Screen(letter.text))
    letter = letters.Verbatim("Hello")
    await world.app.write(
        sending.send, letter, Destination.CHANNEL, world.channel.id, guild_id=world.guild.id
    )
    await world.app.outbox.drain()
    assert world.channel.last_message.content == "Hello" and world.sql("SELECT * FROM outbox") == []


async def test_a_seats_decision_number_does_not_rise_because_a_teammate_has_taken_an_option(world):
    await world.begin_four()
    # A Hero who picks takes that character from the other Heroes' lists. The Villain's list is another.
    await world.ask(world.alice, "move", action="pick davin")
    assert [seat.decision for seat in (await world.stored()).seats] == [1, 0, 0, 0]
