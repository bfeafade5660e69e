"""Finding a league, its one standings message, and what becomes of both when things go wrong."""

from bot.service import servers
from bot.service.leagues import draws, entrants, organising
from bot.values import Person
from tests.leagues.season import Season
from tests.world import picture


async def test_a_league_is_found_by_name_number_or_its_suggestions_label(world):
    await Season.open(world, [], name="2")
    await Season.open(world, [], name="Spring Cup")
    choices = await world.alice.autocomplete(world.channel, "league join", "league", "spr")
    for typed in ("spring cup", "#2", choices[0]["name"], choices[0]["value"]):
        assert "**Spring Cup**" in (await world.ask(world.alice, "league standings", league=typed)).content
    for typed in ("2", "1"):
        assert "league #1" in (await world.ask(world.alice, "league standings", league=typed)).content
    assert (
        "Did you mean Spring Cup?" in (await world.ask(world.bob, "league join", league="sprng cup")).content
    )
    assert (
        "You are in"
        in (await world.choose(world.bob, await world.ask(world.bob, "league join"), "#2")).content
    )
    again = await world.ask(world.mod, "league create", name="SPRING cup", game="whisperer", format="swiss")
    assert "already a league" in again.content
    assert "at least two" in (await world.ask(world.mod, "league start", league="#2")).content

    await world.set_access(world.channel, world.carol, view_channel=False)
    hall = world.guild.create_text_channel("hall")
    await world.env.settle()
    assert "no league" in (await world.ask(world.carol, "league join", hall, league="#2")).content
    assert "cannot see" in (await world.press_id(world.carol, "league-join:2", hall.id)).content


async def test_the_standings_have_a_text_form_and_state_their_tie_breaks(world):
    season = await Season.start(world, [world.alice, world.bob, world.carol, world.dave])
    await season.play_round()
    await season.play_round()
    text = await world.press(world.dave, season.post, "As text")
    # Alice beat Carol and Bob, who have a point each.
    assert "1\\. alice · **2** · won 2, drew 0, lost 0 · 1 / 2 / 2 / 2 / 0 · 🏆" in text.content
    assert "Buchholz Cut 1" in text.content and not text.attachments
    first = await world.press(world.dave, await world.press(world.dave, text, "Pairings"), "Round 1")
    assert "**alice** v carol · 1–0" in first.content
    assert "No deadline ends a match" in (await world.press(world.dave, first, "Rules")).content
    await picture(await world.ask(world.dave, "league standings"))


async def test_posts_outlast_a_deleted_message_a_lost_permission_and_a_move(world):
    season = await Season.start(world, [world.alice, world.bob, world.carol], rounds=3)
    world.env.backend.delete_message(world.channel.id, season.post_id)
    bot = world.env.backend.bot_user
    await world.set_access(world.channel, bot, send_messages=False)
    await season.play_round()
    assert not season.said("round 2 is paired")
    await world.set_access(world.channel, bot)
    assert len(season.said("round 2 is paired")) == len(season.said("Round 2 of 3")) == 1

    hall = world.guild.create_text_channel("hall")
    await world.env.settle()
    await world.ask(world.mod, "league move", hall)
    await season.play_round()
    assert season.said("round 3 is paired", hall) and season.said("1 match to finish", hall) and hall.threads


async def test_a_draw_that_is_overtaken_or_repeated_pairs_nothing(club):
    await club.open(2)

    def race(tx):
        organising.start(tx, 1)
        overtaken = draws.prepare(tx, 1)
        entrants.join(tx, 1, Person(3, "Late"))
        for draw in (overtaken, *[draws.prepare(tx, 1)] * 2):
            draws.keep(tx, 1, draws.work_out(draw))

    await club.do(race)
    assert club.sql("SELECT round, sides FROM pairings") == [(1, "[[1], [2]]"), (1, "[[3]]")]


async def test_a_rounds_posts_go_one_at_a_time_so_that_other_matches_need_not_wait(club):
    await club.open(34)
    queued = []

    async def courier(parcel):
        for _ in range(3):
            await club.app.write(lambda tx: None)  # A slow post: other transactions get their turns.
        queued.append(len(club.sql("SELECT * FROM outbox WHERE destination = 'table'")))

    club.app.outbox.courier = courier
    await club.start()
    assert len(club.live()) == 17 and max(queued) == 1


async def test_a_servers_leagues_go_ninety_days_after_it_removes_the_bot(world):
    season = await Season.start(world, [world.alice, world.bob], rounds=2)
    await season.play_round()
    world.sql("INSERT INTO followers VALUES (1, 5, ?, 0, NULL)", world.guild.id)
    await world.app.write(servers.note_membership, [world.guild.id], False)
    world.clock.jump(days=89)
    assert await world.app.read(servers.due_to_forget) == []
    await world.wait(days=2)
    for table in ("leagues", "entrants", "pairings", "followers", "matches", "outbox"):
        assert world.sql(f"SELECT * FROM {table}") == []


async def test_another_channel_can_follow_a_league_and_stats_show_its_title(world):
    hall, feed = (world.guild.create_text_channel(name) for name in ("hall", "feed"))
    await world.env.settle()
    await world.ask(world.mod, "admin feed", channel=feed)
    season = await Season.open(world, [world.alice, world.bob])
    assert "now also appear" in (await world.ask(world.carol, "watch", hall, league="Winter Cup")).content
    await world.press(world.mod, season.post, "Start")
    await season.play_round()
    standings, paired, result, crowned = season.said("Winter Cup", hall)
    assert "alice beat bob" in result.content
    assert "🏆 alice" in standings.content and "round 1 is paired" in paired.content
    assert "is the champion" in crowned.content and "<@" not in crowned.content
    assert season.said("is the champion", feed)
    assert "1 league title: Winter Cup" in (await world.ask(world.bob, "stats", player=world.alice)).content
    assert "league title" not in (await world.ask(world.bob, "stats")).content

    second = await Season.open(world, [world.alice, world.bob], name="Secret")
    await world.ask(world.carol, "watch", hall, league="Secret")
    await world.set_access(world.channel, world.dave, view_channel=False)
    await world.press(world.mod, second.post, "Start")
    assert len(second.said("Secret", hall)) == 1
    assert "cannot see" in (await world.ask(world.carol, "watch", hall, league="Secret")).content
