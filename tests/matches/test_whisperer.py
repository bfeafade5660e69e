"""Whisperer through the real bot."""

import images
from bot.service.past.history import with_recent
from cogs.ui import wording
from engine.registry import find_game
from engine.whisperer.content.decks import find_starter
from engine.whisperer.content.lists import write_list
from tests.thumb import intention, play_by_panel
from tests.world import full_text, labels, picture

CONTENT = find_game("whisperer").content()


def bob_gives_up(match, seat):
    """He only ends his turns, which keeps the match short."""
    return tuple(match.default_action(seat).split()) if seat else intention(match, seat)


async def test_a_match_by_the_panel_alone_with_an_imported_deck_across_a_restart(world):
    listing = write_list(CONTENT, find_starter(CONTENT, "fire").cards).replace("3 ", "3x ")
    await world.ask(world.alice, "deck import", name="Embers", file=("list.txt", listing.encode()))
    await world.begin("whisperer")
    await world.choose(world.alice, await world.press(world.alice, await world.last_post(), "Play"), "Embers")
    assert (await world.entries())[-1].action.startswith("deck W1")
    await play_by_panel(world, 1, lambda stored: stored.row.turn == 7)
    match, post = await world.app.read(with_recent, 1), await world.last_post()
    spectators = images.board(match.position.view(None), wording.picture_names(match.holders))
    assert await post.attachments[0].read() == spectators.data
    await world.restart()
    await play_by_panel(world, 1, choose=bob_gives_up)
    stored, posts = await world.stored(), await world.posts()
    assert stored.match.outcome.winners and len(posts) > stored.row.turn
    assert all(len(post.attachments) == 1 and "Embers" not in post.content for post in posts)
    match = await world.app.read(with_recent, 1)
    spectators = images.board(match.position.view(None), wording.picture_names(match.holders))
    assert spectators.alt in posts[-1].attachments[0].description
    assert (await picture(posts[-1])).width >= 900
    piles = await world.press(world.carol, await world.ask(world.carol, "board", match="1"), "Piles")
    assert any(card.name in piles.content for card in CONTENT.cards)


async def test_the_hand_is_shown_privately_in_four_ways(world):
    await world.reach_turn(1, await world.begin("whisperer"))
    actor, seat = await world.awaited()
    post = await world.last_post()
    assert labels(post) == ["Play", "Hand", "Log", "Rules"]

    async def is_the_hand(message):
        match = await world.app.read(with_recent, 1)
        hand = images.hand(match.position.view(seat), wording.picture_names(match.holders))
        return message.ephemeral and message.attachments[-1].description == hand.alt

    assert await is_the_hand(await world.ask(actor, "hand"))
    assert await is_the_hand(await world.press(actor, post, "Hand"))
    panel = await world.press(actor, post, "Play")
    held = (await world.app.read(with_recent, 1)).position.state.sides[seat].hand
    assert panel.ephemeral and all(CONTENT.by_id[c].name in panel.attachments[0].description for c in held)
    assert await is_the_hand(await world.press(actor, panel, "Hand"))
    assert "do not hold" in (await world.press(world.carol, post, "Hand")).content


async def test_no_card_in_a_hand_is_named_to_anyone_else(world):
    await world.begin("whisperer")
    await world.ask(world.alice, "move", action="deck fire")
    await world.ask(world.bob, "move", action="deck water")
    await world.reach_turn(4)
    match, own_log = (await world.stored()).match, await world.ask(world.alice, "match log")
    mine = [card.name for card in CONTENT.cards if card.name in match.describe(0)]
    mine = [name for name in mine if name not in match.describe(None)]
    assert len(mine) >= 2 and any(name in own_log.content for name in mine)
    shown = await world.posts()
    for onlooker in (world.bob, world.carol):
        shown += [
            await world.ask(onlooker, "match log", match="1"),
            await world.ask(onlooker, "board", match="1", text=True),
        ]
    text = "".join(full_text(m) + "".join(file.description for file in m.attachments) for m in shown)
    text += str(await world.bob.autocomplete(world.channel, "move", "action", "play "))
    assert not [name for name in mine if name in text]
