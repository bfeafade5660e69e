"""Notes, and a team's private thread."""

import json

import pytest
from sqlalchemy import Engine, event

from tests.world import answer, labels, walk


async def panel(world, actor):
    return await world.press_id(actor, "play:1")


async def more(world, actor):
    return await world.press(actor, await panel(world, actor), "More")


async def open_form(world, actor):
    return await actor.click(await more(world, actor), label="Notes")


def fields(form):
    labelled = (part["component"] for part in walk(form.modal["components"]))
    return {field["custom_id"]: field.get("value") for field in labelled}


async def write(world, actor, **typed):
    values = {name.replace("_", "-"): text for name, text in typed.items()}
    return answer(await actor.submit_modal(await open_form(world, actor), values))


async def board(message):
    return await message.attachments[0].read()


def private_threads(world):
    threads = (world.env.backend.get_channel(thread.id) for thread in world.channel.threads)
    return [thread for thread in threads if thread.type == 12]


def members(world, thread):
    return {world.member(user_id) for user_id in thread.thread_members if user_id != world.guild.me.id}


def said_in(world, thread):
    return "\n".join(body["content"] for path, body in world.sent() if path.endswith(f"{thread.id}/messages"))


async def test_a_team_note_reaches_teammates_alone_even_a_defeated_one_and_marks_their_boards(world):
    await world.begin_four()
    await world.reach_turn(1)
    await world.ask((await world.awaited())[0], "move", action="auto")  # Lock-In shows cards, not the board.
    world.sql("UPDATE matches SET snapshot = json_set(snapshot, '$.state.battle.fighters[2].hp', 0)")
    before = {actor: await board(await panel(world, actor)) for actor in (world.bob, world.dave)}
    own = await write(
        world, world.alice, team="Meet @everyone\n**here**", team_place=" E5 ", own="I may flee"
    )
    assert "I may flee" in own.content
    ally, enemy = await panel(world, world.bob), await panel(world, world.dave)
    assert "alice, to the team" in ally.content and "I may flee" not in ally.content
    assert "e5 · Meet @\u200beveryone \\*\\*here\\*\\*" in ally.content
    assert await board(ally) != before[world.bob]
    assert "Meet" not in enemy.content and await board(enemy) == before[world.dave]
    world.clock.jump(minutes=1)
    await write(world, world.carol, team="Agreed")
    assert "Agreed" in (await panel(world, world.bob)).content
    assert "Meet" in (await more(world, world.carol)).content
    assert "Meet" not in (await more(world, world.dave)).content
    assert set(fields(await open_form(world, world.dave))) == {"own", "own-place"}

    await world.pass_turn()
    record = await (await world.ask(world.alice, "match export")).attachments[0].read()
    shown = record.decode() + "".join(post.content for post in await world.posts())
    assert not any(words in shown for words in ("Meet", "flee", "Agreed"))


async def test_a_note_is_kept_across_a_restart_refused_whole_and_cleared(world):
    await world.reach_turn(1, await world.begin())
    form = await open_form(world, world.alice)
    await world.restart()
    await world.alice.submit_modal(form, {"own": "Guard it", "own-place": "D4"})
    refusal = await write(world, world.alice, own="New plan", own_place="z99")
    assert "no square “z99”" in refusal.content and "> New plan" in refusal.content
    assert fields(await open_form(world, world.alice)) == {"own": "Guard it", "own-place": "d4"}
    assert "d4" in (await panel(world, world.alice)).attachments[0].description.rpartition("notes mark")[2]
    assert "Guard" not in (await panel(world, world.bob)).content
    assert "📝" not in (await write(world, world.alice, own=" ", own_place="")).content
    assert world.sql("SELECT * FROM notes") == []


async def test_a_panel_reads_notes_only_in_a_match_that_has_some(world):
    async def looks_at_notes():
        statements = []
        listener = Engine, "before_cursor_execute", lambda *call: statements.append(call[2])
        event.listen(*listener)
        await panel(world, world.alice)
        event.remove(*listener)
        return sum("FROM notes" in statement for statement in statements)

    await world.begin("whisperer")
    assert await looks_at_notes() == 0 and set(fields(await open_form(world, world.alice))) == {"own"}
    await write(world, world.alice, own="Keep the Hound")
    assert await looks_at_notes() == 1


async def test_notes_are_exported_and_go_with_the_data_the_seat_or_the_match(world):
    def left():
        return {text for (text,) in world.sql("SELECT text FROM notes")}

    await world.begin_four()
    for actor, text in ((world.alice, "a"), (world.bob, "b"), (world.carol, "c")):
        await write(world, actor, team=text, own=text * 2)
    settings = await world.ask(world.alice, "settings")
    data = json.loads(await (await world.press(world.alice, settings, "Export")).attachments[0].read())
    assert {note["text"] for note in data["notes"]} == {"a", "aa"}
    await world.press(world.alice, await world.press(world.alice, settings, "Erase"), "Erase everything")
    assert left() == {"b", "bb", "c", "cc"}
    form = await open_form(world, world.bob)
    await world.hand_on(world.bob, world.mod)
    assert "do not hold" in answer(await world.bob.submit_modal(form, {"team": "late"})).content
    assert left() == {"c", "cc"} and "carol, to the team" in (await panel(world, world.mod)).content
    await world.resign(world.dave)
    assert left() == set() and "Notes" not in labels(await panel(world, world.carol))


@pytest.mark.parametrize("can_remove", [True, False])
async def test_a_teams_thread_follows_its_seats_and_says_who_else_can_read_it(world, can_remove):
    await world.set_access(world.channel, world.guild.me, manage_threads=can_remove)
    await world.set_access(world.channel, world.dave, manage_threads=can_remove)
    await world.begin_four()
    (first,) = private_threads(world)
    assert members(world, first) == {world.alice, world.bob, world.carol}
    assert "Manage Threads" in said_in(world, first)
    assert ("includes dave" in said_in(world, first)) == can_remove
    await world.hand_on(world.bob, world.mod)
    thread = private_threads(world)[-1]
    assert members(world, thread) == {world.alice, world.mod, world.carol}
    assert (thread is first) == can_remove == ("stop using" not in said_in(world, first))
    assert f"<#{thread.id}>" in (await more(world, world.mod)).content
    assert f"<#{thread.id}>" not in (await more(world, world.dave)).content


async def test_a_team_needs_no_thread_and_gets_one_only_when_two_share_it_and_the_bot_may(world):
    await world.set_access(world.channel, world.guild.me, create_private_threads=False)
    check = (await world.ask(world.mod, "admin check")).content
    assert "every permission that I need" in check and "Optional: with Create Private Threads" in check
    await world.begin_four()
    assert not private_threads(world) and (await world.stored()).row.trouble is None
    await world.set_access(world.channel, world.guild.me, create_private_threads=True)
    assert "Optional" not in (await world.ask(world.mod, "admin check")).content
    await world.ask(world.alice, "play", game="cataclysm", computer="random")
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await write(world, world.alice, team="Anyone?")
    assert not private_threads(world) and world.sql("SELECT * FROM outbox") == []
    await write(world, world.alice, team="Anyone there?")
    assert len(private_threads(world)) == 1
    assert "#1" in (await world.ask(world.alice, "board", world.channel.threads[-1])).content
