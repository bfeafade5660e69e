"""What people cannot see or do, in a server that gives the bot no more than it asks for."""

from simcord.enums import ChannelType

from tests.wire.people import text
from tests.wire.waiting import until


async def test_the_villain_cannot_read_the_heroes_thread(discord):
    server = discord.add_server(create_private_threads=True)
    *heroes, villain, onlooker = map(server.join, ("alice", "bob", "carol", "dave", "erin"))
    await discord.start_bot()
    lobby = await heroes[0].command("play", game="cataclysm")
    for person, side in ((heroes[1], "Heroes"), (heroes[2], "Heroes"), (villain, "Villain")):
        await person.press(lobby, f"Join {side}")
    await heroes[0].press(lobby, "Start")
    await until(lambda: len(server.threads) == 2 and server.posts(server.threads[1].id), "the team's thread")

    table, team = server.threads
    assert team.type == ChannelType.PRIVATE_THREAD
    assert discord.rest.seen("POST /channels/*/threads")[-1].body["invitable"] is False
    assert all(hero.can_read(team.id) for hero in heroes)
    assert villain.can_read(table.id) and not villain.can_read(team.id) and not onlooker.can_read(team.id)
    # A mention would bring them in.
    assert not any(f"<@{villain.id}>" in text(post) for post in server.posts(team.id))
    post = server.posts(table.id)[-1]
    for person in (heroes[0], villain):
        more = await person.press(await person.press(post, "Play"), "More")
        assert (f"<#{team.id}>" in text(more)) == (person is not villain)


async def test_someone_who_is_no_organiser_is_refused(discord):
    server = discord.add_server()
    alice, bob, mod = server.join("alice"), server.join("bob"), server.join("mod", moderator=True)
    league = {"name": "Cup", "game": "soul-gems", "format": "knockout"}
    await discord.start_bot()
    refusal = await alice.command("league create", **league)
    assert refusal.is_ephemeral and "for organisers" in text(refusal) and not server.posts()

    await mod.command("league create", **league)
    for person in (alice, bob):
        await person.command("league join")
    for command in ("league start", "league cancel"):
        assert "for organisers" in text(await alice.command(command))
    assert "Manage Server" in text(await alice.command("admin threads", enabled=False))
    assert not server.threads
    await mod.command("league start")
    await until(lambda: server.threads, "the match")
