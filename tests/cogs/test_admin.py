import discord

from tests.world import labels


async def test_every_use_checks_the_permission(world):
    await world.begin_turn()
    question = await world.ask(world.mod, "admin decide", match="1")
    (admin,) = [command for command in world.server.bot.tree.get_commands() if command.name == "admin"]
    synced = next(
        command for command in await world.server.bot.tree.fetch_commands() if command.name == "admin"
    )
    world.guild.set_command_permissions(synced.id, {world.carol: True})
    required = {
        "threads": {"enabled": False},
        "pace": {"pace": "1d"},
        "substitute": {"seat": 1, "computer": True},
    }
    for command in admin.commands:
        assert (
            "Manage Server"
            in (
                await world.ask(world.carol, command.qualified_name, **required.get(command.name, {}))
            ).content
        )
    await world.guild.me.guild.get_role(world.guild.roles["mods"].id).edit(
        permissions=discord.Permissions.none()
    )
    assert "Manage Server" in (await world.press(world.mod, question, "Draw")).content


async def test_a_server_chooses_channels_and_pace(world):
    allowed = world.guild.create_text_channel("allowed")
    await world.ask(world.mod, "admin channels", allow=allowed)
    await world.ask(world.mod, "admin pace", pace="7d")
    assert "cannot be opened" in (await world.ask(world.alice, "play", game="soul-gems")).content
    assert allowed.mention in (await world.ask(world.alice, "help", topic="server")).content
    assert "7 days a turn" in (await world.ask(world.alice, "play", allowed, game="soul-gems")).content
    await world.ask(world.mod, "admin channels", remove=allowed)
    assert "Join" in labels(await world.ask(world.alice, "play", game="soul-gems"))


async def test_a_pause_stops_play_and_clocks(world):
    actor, _ = await world.begin_turn(pace="1d")
    await world.wait(hours=4)
    await world.ask(world.mod, "admin pause", match="1")
    assert f"{world.mod.mention} paused" in (await world.last_post()).content
    assert "paused" in (await world.ask(actor, "move", action="pass")).content
    await world.wait(days=9)
    await world.ask(world.mod, "admin resume", match="1")
    assert world.clock.stamp(hours=20) in world.pings(actor)[-1]
    await world.ask(actor, "move", action="pass")
    assert (await world.stored()).row.turn == 2


async def test_a_moderator_substitutes_decides_and_aborts_in_the_open(world):
    await world.begin_turn()
    await world.hand_on(world.mod, world.carol, command="admin substitute", seat=2)
    await world.press(world.mod, await world.ask(world.mod, "admin decide", match="1"), "Win for carol")
    assert sum(world.mod.mention in post.content for post in await world.posts()) == 2
    assert "carol wins" in (await world.last_post()).content
    await world.begin()
    await world.press(world.mod, await world.ask(world.mod, "admin abort", match="2"), "Call it off")
    assert "called the match off" in (await world.last_post(2)).content
    assert not (await world.stored(2)).row.rated and not world.pings(world.mod)


async def test_a_moderator_cannot_end_a_rated_match_of_their_own(world):
    await world.begin(opener=world.mod)
    for command in ("admin decide", "admin abort"):
        assert "another moderator" in (await world.ask(world.mod, command)).content
    assert (
        "another moderator" in (await world.ask(world.mod, "admin substitute", seat=2, computer=True)).content
    )
    await world.begin(opener=world.mod, rated=False)
    assert "Draw" in labels(await world.ask(world.mod, "admin decide", match="2"))
