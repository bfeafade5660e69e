"""Players who vanish, pester, or have awkward names."""

import re

import pytest

from tests.world import labels, picture


async def test_a_silent_hero_is_replaced_and_loses_access(world):
    await world.begin_four(pace="12h")
    while not (stored := await world.stored()).seats[1].computer:
        actor, _ = await world.awaited()
        await (world.wait(hours=13) if actor is world.bob else world.pass_turn())
    assert stored.seats[1].stand_in and not stored.match.outcome and stored.row.rated
    posts = await world.posts()
    for control in ("play:1", "hand:1", "aside:1"):
        refusal = await world.press_id(world.bob, control)
        assert "do not hold" in refusal.content and not refusal.attachments
    vacancy = next(post for post in posts if "Take the seat" in labels(post))
    assert "both sides" in (await world.press(world.dave, vacancy, "Take the seat")).content
    await world.press(world.mod, vacancy, "Take the seat")
    assert (await world.stored()).seats[1].user_id == world.mod.id


async def test_a_teammate_takes_a_seat_and_the_leavers_panel_is_dead(world):
    await world.begin_four()
    panel = await world.press(world.bob, await world.last_post(), "Play")
    await world.hand_on(world.bob, world.carol)
    assert [seat.user_id for seat in (await world.stored()).seats[1:3]] == [world.carol.id] * 2
    entries = (await world.stored()).row.entries
    assert "do not hold" in (await world.pick(world.bob, panel, "Davin")).content
    assert (await world.stored()).row.entries == entries


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**[x](y)**", r"\*\*\[x](y)\*\*"),
        ("<@1> https://x.example/y", "\\<@\u200b1> https:\u200b//x.\u200bexample/y"),
        ("\u202eمرحبا", "\u2068مرحبا\u2069"),
        ("🎲🧙", "🎲🧙"),
        ("Ｗ" * 32, "Ｗ" * 32),
    ],
)
async def test_a_name_stays_text(world, name, shown):
    world.odd = world.guild.add_member(world.env.create_user("odd"), nick=name)
    await world.begin(opener=world.odd)
    await world.reach_turn(2)
    await world.press(world.bob, await world.ask(world.bob, "match resign"), "Resign")
    await world.ask(world.bob, "match log")
    await world.ask(world.bob, "matches")
    texts = [body["content"] for _, body in world.sent() if body.get("content")]
    assert f"**{shown} wins!**" in (await world.last_post()).content
    assert shown == name or not any(name in text for text in texts)
    for _, body in world.sent():
        assert set(map(int, body.get("allowed_mentions", {}).get("users", ()))) <= {
            world.odd.id,
            world.bob.id,
        }
    board = (await picture(await world.last_post())).convert("RGB")
    edge = board.crop((board.width - 12, 0, board.width, board.height))
    assert len(edge.getcolors()) == 1


async def test_one_challenge_is_pending_and_a_refusal_starts_a_cooldown(world):
    async def challenge(sender=world.alice, receiver=world.bob):
        return await world.ask(sender, "play", game="soul-gems", opponent=receiver)

    lobby = await challenge()
    for repeat in (await challenge(), await challenge(world.bob, world.alice)):
        assert repeat.ephemeral and "still waiting" in repeat.content
    await world.press(world.bob, lobby, "Decline")
    assert "6 h" in (await challenge()).content
    assert len(world.pings(world.bob)) == 1
    await world.wait(hours=6, minutes=1)
    assert "Accept" in labels(await challenge())


async def test_closing_a_challenge_to_send_another_is_throttled(world):
    for _ in range(5):
        await world.press(
            world.alice, await world.ask(world.alice, "play", game="soul-gems", opponent=world.bob), "Decline"
        )
    assert (
        "limit is 5" in (await world.ask(world.alice, "play", game="soul-gems", opponent=world.bob)).content
    )


async def test_draw_and_rematch_offers_cannot_be_repeated(world):
    await world.begin()
    await world.ask(world.alice, "match draw")
    assert "already" in (await world.ask(world.alice, "match draw")).content
    await world.press(world.bob, await world.last_post(), "Decline")
    assert "declined your last draw offer" in (await world.ask(world.alice, "match draw")).content
    await world.press(world.alice, await world.ask(world.alice, "match resign"), "Resign")
    last = await world.last_post()
    rematch = await world.press(world.alice, last, "Rematch")
    assert "already a rematch" in (await world.press(world.alice, last, "Rematch")).content
    await world.press(world.bob, rematch, "Decline")
    await world.press(world.alice, rematch, "Leave")
    assert "declined your last challenge" in (await world.press(world.alice, last, "Rematch")).content


async def test_a_block_keeps_someone_off_until_it_is_lifted(world):
    await world.ask(world.bob, "settings", block=world.alice)
    assert (
        "not taking" in (await world.ask(world.alice, "play", game="soul-gems", opponent=world.bob)).content
    )
    lobby = await world.ask(world.bob, "play", game="soul-gems")
    assert "cannot join" in (await world.press(world.alice, lobby, "Join")).content
    await world.ask(world.bob, "settings", unblock=world.alice)
    assert re.search("✅ alice", (await world.press(world.alice, lobby, "Join")).content)


async def test_a_banned_player_cannot_press_on_from_another_server(world):
    actor, _ = await world.begin_turn()
    abroad, channel = await world.elsewhere(actor)
    panel = await world.press(abroad, await world.ask(abroad, "turns", channel), "Soul Gems")
    world.guild.remove_member(actor)
    assert "no longer a member" in (await world.press(abroad, panel, "Pass")).content
    assert (await world.stored()).row.turn == 1


async def test_a_seat_passed_between_teammates_keeps_its_clock(world):
    await world.begin_four()
    await world.wait(hours=70)
    await world.hand_on(world.bob, world.carol)
    assert world.clock.stamp(hours=2) in (await world.last_post()).content


async def test_an_open_seat_is_not_for_an_opponent_or_someone_removed_or_blocked(world):
    await world.begin_four(rated=False)
    await world.press(
        world.mod, await world.ask(world.mod, "admin substitute", match="1", seat=2, computer=True), "Remove"
    )
    await world.step_out(world.dave)
    await world.ask(world.alice, "settings", block=world.mod)
    for actor, cause in ((world.dave, "both sides"), (world.bob, "cannot join"), (world.mod, "cannot join")):
        assert cause in (await world.ask(actor, "match substitute", match="1", seat=2, to=actor)).content
    assert (await world.stored()).seats[1].stand_in
