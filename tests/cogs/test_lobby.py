import pytest

from cogs.ui.screen import MAIN
from tests.world import button, labels, menus


async def test_an_open_lobby_becomes_a_match_in_a_thread(world):
    lobby = await world.ask(world.alice, "play", game="soul-gems")
    assert not lobby.ephemeral and labels(lobby) == ["Join", "Leave", "Options", "Start"]
    assert "Every seat" in (await world.press(world.alice, lobby, "Start")).content
    assert button(lobby, "Start")["style"] != MAIN.value and "usually takes" in lobby.content
    await world.press(world.bob, lobby, "Join")
    assert button(lobby, "Start")["style"] == MAIN.value
    assert "ready" in world.pings(world.alice)[-1]
    assert "who is seated" in (await world.press(world.carol, lobby, "Start")).content
    await world.press(world.bob, lobby, "Start")
    (thread,) = world.channel.threads
    assert (thread.id, thread.name) == (lobby.id, "Soul Gems #1 · alice v bob")
    assert labels(thread.history()[-1]) == ["Play", "Log", "Rules"]


async def test_a_named_opponent_must_accept_and_a_change_clears_that(world):
    lobby = await world.ask(world.alice, "play", game="soul-gems", opponent=world.bob)
    assert len(world.pings(world.bob)) == 1
    assert "bob must accept" in (await world.press(world.alice, lobby, "Start")).content
    assert "named in the lobby" in (await world.press(world.carol, lobby, "Accept")).content
    await world.press(world.bob, lobby, "Accept")
    assert "Only whoever opened" in (await world.choose(world.bob, lobby, "Duel")).content
    assert "Only whoever opened" in (await world.press(world.bob, lobby, "Options")).content
    assert "40% chance" in (await world.set_options(world.alice, lobby, attacks="unlimited")).content
    assert "bob must accept" in (await world.press(world.alice, lobby, "Start")).content
    assert "accept it again" in world.pings(world.bob)[-1]
    await world.press(world.bob, lobby, "Accept")
    await world.press(world.alice, world.channel.last_message, "Start")
    assert "has begun" in lobby.content
    assert (await world.stored()).match.edition.options["attacks"] == "unlimited"


async def test_a_lobby_shows_the_presets_and_keeps_single_options_a_step_further_in(world):
    lobby = await world.ask(world.alice, "play", game="soul-gems")
    ways, _computer = ([choice["label"] for choice in menu["options"]] for menu in menus(lobby))
    assert ways[:2] == ["Campaign (recommended)", "Duel"] and len(ways) == 3
    assert "**Campaign (recommended)**" in lobby.content and "Attacks" not in lobby.content
    assert "**Duel**" in (await world.choose(world.alice, lobby, "Duel")).content
    assert "**Duel**" in (await world.set_options(world.alice, lobby, pace="7d")).content


async def test_nobody_accepts_terms_that_they_have_not_seen(world):
    lobby = await world.ask(world.alice, "play", game="soul-gems", opponent=world.bob)
    copy = await world.press(world.bob, await world.ask(world.bob, "turns"), "Soul Gems #1")
    await world.set_options(world.alice, lobby, pace="12h")
    copy = await world.press(world.bob, copy, "Accept")
    assert "12 hours" in copy.content and "has changed" in copy.content
    assert not (await world.stored()).seats[1].accepted


@pytest.mark.parametrize("game", ["soul-gems", "whisperer", "cataclysm"])
async def test_the_computer_fills_the_other_seats_and_starts_at_once(world, game):
    reply = await world.ask(world.alice, "play", game=game, computer="easy")
    stored = await world.stored()
    assert "Unrated" in reply.content and all(seat.computer == "easy" for seat in stored.seats[1:])
    assert stored.match.waiting_on == stored.game.sides[0].seats
    assert world.alice.mention in (await world.posts())[0].content


async def test_players_choose_sides_and_one_may_hold_several_heroes(world):
    lobby = await world.ask(world.alice, "play", game="cataclysm")
    await world.press(world.alice, lobby, "Join Heroes")
    await world.press(world.bob, lobby, "Join Heroes")
    await world.press(world.bob, lobby, "Join Villain")
    await world.choose(world.alice, lobby, "Heroes: easy")
    assert "usually takes" not in lobby.content
    await world.press(world.bob, lobby, "Accept")
    await world.press(world.alice, lobby, "Start")
    holders = [seat.user_id or seat.computer for seat in (await world.stored()).seats]
    assert holders == [world.alice.id, world.alice.id, "easy", world.bob.id]


async def test_bad_challenges_are_refused_privately(world):
    secret = world.guild.create_text_channel("secret")
    await world.set_access(secret, world.bob, view_channel=False)
    for where, options, cause in (
        (None, {"opponent": world.alice}, "yourself"),
        (None, {"opponent": world.bob, "computer": "easy"}, "not both"),
        (None, {"opponent": world.guild.add_member(world.env.create_user("beep", bot=True))}, "A bot"),
        (secret, {"opponent": world.bob}, "cannot see"),
    ):
        reply = await world.ask(world.alice, "play", where, game="soul-gems", **options)
        assert reply.ephemeral and cause in reply.content
    assert world.sql("SELECT * FROM matches") == []


async def test_open_lobbies_are_limited_and_idle_ones_expire(world):
    lobbies = [await world.ask(world.alice, "play", game="soul-gems") for _ in range(11)]
    assert "10 lobbies open" in lobbies[-1].content
    before = lobbies[0].message
    await world.wait(days=3, seconds=1)
    closed = await world.press_again(world.bob, before, "Join")
    assert "expired" in closed.content and not closed.components
    assert "Join" in labels(await world.ask(world.alice, "play", game="soul-gems"))


async def test_a_rematch_keeps_the_terms_and_needs_consent(world):
    await world.begin(pace="7d", rated=False)
    await world.press(world.alice, await world.ask(world.alice, "match resign"), "Resign")
    last = await world.last_post()
    assert "do not hold" in (await world.press(world.carol, last, "Rematch")).content
    lobby = await world.press(world.bob, last, "Rematch")
    await world.press(world.alice, lobby, "Accept")
    await world.press(world.bob, lobby, "Start")
    row = (await world.stored(2)).row
    assert (row.pace, row.rated, len(world.channel.threads)) == ("7d", False, 2)
