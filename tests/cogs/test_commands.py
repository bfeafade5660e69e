"""/move, /turns, /match, /rules, /card and /help."""

import re

from engine.registry import all_games
from tests.world import labels, menus, picture


async def suggestions(world, actor, command, option, typed, **filled):
    return {
        c["value"]: c["name"]
        for c in await actor.autocomplete(world.channel, command, option, typed, **filled)
    }


async def test_move_forgives_spelling_and_gives_reasons(world):
    actor, waiter = await world.begin_turn()
    assert f"waiting on {actor.name}" in (await world.ask(waiter, "move", action="pass")).content
    await world.ask(actor, "move", action=" Summon pawn to A2 ")
    assert "costs 20; you have 14" in (await world.ask(actor, "move", action="Summon queen to H3")).content
    assert "500 characters" in (await world.ask(actor, "move", action="x" * 501)).content
    assert "@everyone" not in (await world.ask(actor, "move", action="@everyone")).content


async def test_move_completes_from_the_tree_with_prices(world):
    actor, waiter = await world.begin_turn()
    assert "summon" in await suggestions(world, actor, "move", "action", "su")
    offered = await suggestions(world, actor, "move", "action", "summon queen h")
    assert "20 LP" in offered["summon Q h3"] and "summon Q d1" not in offered
    assert not await suggestions(world, waiter, "move", "action", "")
    await world.ask(actor, "move", action=offered["summon Q h3"])
    assert "h3" in (await world.ask(actor, "match log")).content


async def test_with_several_matches_a_command_uses_the_thread_or_asks(world):
    await world.begin()
    await world.begin(guest=world.carol)
    assert "#2" in (await world.ask(world.alice, "board", await world.place(2))).content
    assert "#1" in (await world.ask(world.bob, "board")).content
    question = await world.ask(world.alice, "board", text=True)
    assert question.content == "Which match?"
    chosen = await world.choose(world.alice, question, "Soul Gems #2")
    assert "#2" in chosen.content and not chosen.attachments
    assert list(await suggestions(world, world.alice, "board", "match", "carol")) == ["2"]
    assert "by its number" in (await world.ask(world.alice, "board", match="two")).content
    assert "no match #9" in (await world.ask(world.alice, "board", match="9")).content


async def test_a_text_board_says_what_a_picture_would_mark(world):
    actor, _ = await world.begin_turn()
    await world.ask(actor, "move", action="summon Q h3")
    board = await world.ask(world.carol, "board", match="1", text=True)
    assert any(line.startswith("> ") and "h3" in line for line in board.content.splitlines())


async def test_two_matches_can_share_a_channel(world):
    await world.ask(world.mod, "admin threads", enabled=False)
    await world.begin()
    await world.begin(guest=world.carol)
    await world.reach_turn(2, 1)
    assert not world.channel.threads and (await world.stored(2)).row.turn == 0
    assert "#2" in (await world.ask(world.carol, "board")).content


async def test_turns_lists_the_most_urgent_first_from_anywhere(world):
    assert "Nothing" in (await world.ask(world.alice, "turns")).content
    for pace in ("7d", "none", "12h"):
        await world.ask(world.alice, "play", game="whisperer", computer="random", pace=pace)
    listing = (await world.alice.user.slash("turns")).response
    assert labels(listing) == ["Whisperer #3", "Whisperer #1", "Whisperer #2"]
    panel = await world.press(world.alice.user, listing, "Whisperer #3")
    assert panel.ephemeral and menus(panel) and "Whisperer #3" in panel.content


async def test_no_command_reaches_another_servers_match(world):
    await world.begin_turn()
    abroad, channel = await world.elsewhere(world.alice)
    for command in (
        "board",
        "hand",
        "watch",
        "match log",
        "match export",
        "match replay",
        "match resign",
        "match draw",
    ):
        assert "no match #1" in (await world.ask(abroad, command, channel, match="1")).content
        assert "no match in this server" in (await world.ask(abroad, command, channel)).content
    assert "#1" not in (await world.ask(abroad, "matches", channel)).content
    assert not await abroad.autocomplete(channel, "board", "match", "")


async def test_resigning_is_confirmed_first(world):
    await world.begin()
    question = await world.ask(world.alice, "match resign")
    assert not (await world.stored()).match.outcome
    await world.press(world.alice, question, "Resign")
    assert (await world.stored()).match.outcome.winners == (1,)
    assert "is over" in (await world.ask(world.bob, "move", action="pass")).content


async def test_a_draw_needs_every_person_and_an_offer_lapses(world):
    await world.begin_four()
    await world.ask(world.alice, "match draw")
    offer = await world.last_post()
    for actor in (world.bob, world.carol):
        await world.press(actor, offer, "Accept")
    assert not (await world.stored()).match.outcome
    await world.press(world.dave, offer, "Accept")
    assert (await world.stored()).match.outcome.winners == ()
    await world.begin()
    await world.ask(world.alice, "match draw")
    offer = await world.last_post(2)
    await world.reach_turn(3, 2)
    assert "no longer open" in (await world.press_again(world.bob, offer, "Accept")).content


async def test_a_seat_is_handed_only_to_someone_who_accepts(world):
    actor, waiter = await world.begin_turn(rated=False)
    assert "both sides" in (await world.ask(actor, "match substitute", to=waiter)).content
    assert "one of the two" in (await world.ask(actor, "match substitute")).content
    await world.ask(actor, "match substitute", to=world.carol)
    offer = await world.last_post()
    assert actor.id in (await world.stored()).people
    assert "not on offer" in (await world.press(world.dave, offer, "Take the seat")).content
    await world.press(world.carol, offer, "Take the seat")
    assert (await world.stored()).people == {world.carol.id, waiter.id}
    await world.step_out(world.carol)
    stored = await world.stored()
    assert stored.people == {waiter.id} and not stored.row.rated and stored.row.turn == 2


async def test_rules_are_searched_by_title_and_text(world):
    assert labels(await world.ask(world.alice, "rules")) == [game.name for game in all_games()]
    assert "Soul Steal" in (await world.ask(world.alice, "rules", topic="STEAL", game="soul-gems")).content
    assert (await world.ask(world.alice, "rules", topic="devotion")).content.startswith("### Whisperer")
    assert "do not mention" in (await world.ask(world.alice, "rules", topic="zeppelin")).content
    for topic in await suggestions(world, world.alice, "rules", "topic", "", game="cataclysm"):
        title = topic.removesuffix(" (Cataclysm)")
        assert (await world.ask(world.alice, "rules", topic=topic)).content.startswith(
            f"### Cataclysm: {title}\n"
        )


async def test_cards_and_keywords_are_looked_up(world):
    key = next(iter(await suggestions(world, world.alice, "card", "name", "davn")))
    assert (await picture(await world.ask(world.alice, "card", name=key))).width > 400
    assert (await world.ask(world.alice, "card", name=" high  TIDE")).content.startswith("**High-Tide**")
    assert "Did you mean Davin" in (await world.ask(world.alice, "card", name="Davim")).content


async def test_every_help_topic_opens_and_names_only_real_commands(world):
    page = await world.ask(world.alice, "help")
    commands = {command.qualified_name.split()[0] for command in world.server.bot.tree.walk_commands()}
    named = set(re.findall(r"(?<!\w)/(\w+)", page.content))
    for option in menus(page)[0]["options"]:
        page = await world.choose(world.alice, page, option["label"])
        assert option["label"] in page.content and not page.content.endswith("…")
        named |= set(re.findall(r"(?<!\w)/(\w+)", page.content))
    assert named == commands
