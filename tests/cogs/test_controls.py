"""The codec, and the ids on old messages that keep their meaning."""

import pytest

from bot.service.lifecycle.listing import Waiting
from bot.values import Stage
from cogs import settings
from cogs.admin import moderating, results
from cogs.deck.editor import ChangeCounts, EditDeck
from cogs.deck.importing import ImportForm
from cogs.help import Learn, ShowHelp
from cogs.match.commands import Extend
from cogs.match.history import Export
from cogs.match.replay import Animate
from cogs.match.seats import Substitute
from cogs.move import TypedAction
from cogs.panel.state import PanelControl, Tap
from cogs.play import screens as lobby_screen
from cogs.rules.commands import ShowRules
from cogs.stats import Ladder
from cogs.turns import OpenDuty
from cogs.ui import links, rendering
from cogs.ui.controls import distinct, read_control
from cogs.watch import How, ListMatches, WatchMatch

RELEASED = {
    "play:7": links.Play(7),
    "aside:7": links.OpenAside(7),
    "aside:7:0": links.OpenAside(7, 0),
    "panel:7:1:12:do::summon Q h3": PanelControl(7, 1, 12, Tap.DO, "", "summon Q h3"),
    "panel:7:1:12:do::play a:b": PanelControl(7, 1, 12, Tap.DO, "", "play a:b"),
    "panel:7:1:12:go:h: 0123456789abcdef": PanelControl(7, 1, 12, Tap.GO, "h", " 0123456789abcdef"),
    **{
        f"panel:7:0:0:{move}:g1p2r:": PanelControl(7, 0, 0, Tap(move), "g1p2r", "")
        for move in ("undo", "hint", "hinted", "back", "open", "turn", "flip", "more")
    },
    "panel:7:0:0:pick::deck": PanelControl(7, 0, 0, Tap.PICK, "", "deck"),
    "move:7:a: b": TypedAction(7, "a: b"),
    "move:7:": TypedAction(7, ""),
    "undo:7": links.Undo(7),
    "board:7": links.Board(7),
    "board:7:": links.Board(7),
    "board:7:text": links.Board(7, links.Form.TEXT),
    "board:7:picture": links.Board(7, links.Form.PICTURE),
    "hand:7": links.Hand(7),
    "hand:7:2": links.Hand(7, 2),
    "piles:7": links.Piles(7),
    "piles:7:1:2:3": links.Piles(7, 1, 2),
    "log:7": links.Log(7),
    "log:7:0:1": links.Log(7, 0),
    "replay:7": links.Replay(7),
    "replay:7::5": links.Replay(7, None, 5),
    "replay:7:1:5": links.Replay(7, 1, 5),
    "animate:7": Animate(7),
    "export:7": Export(7),
    "rules-of:7": links.RulesOf(7),
    "rules:whisperer": ShowRules("whisperer"),
    "rules:whisperer:devotion": ShowRules("whisperer", "devotion"),
    "help:clocks": ShowHelp("clocks"),
    "learn:cataclysm": Learn("cataclysm"),
    "link:": links.Link(),
    "link:1": links.Link(),
    "rematch:7": links.Rematch(7),
    "join:7:3": lobby_screen.Join(7, 3),
    "join:7:3:0": lobby_screen.Join(7, 3, 0),
    "accept:7:3": lobby_screen.Accept(7, 3),
    "leave:7": lobby_screen.Leave(7),
    "start:7": links.Start(7),
    "change:7:seats": lobby_screen.ChangeLobby(7),
    "change:7:terms": lobby_screen.ChangeLobby(7),
    "resign:7": links.Resign(7),
    "resign:7:5": links.Resign(7, 5),
    "draw:7": links.Draw(7),
    "draw:7:accept:5": links.Draw(7, links.Answer.ACCEPT, 5),
    "draw:7:decline:5": links.Draw(7, links.Answer.DECLINE, 5),
    "extend:7:24": Extend(7, 24),
    "substitute:7:99:0": Substitute(7, 99, 0),
    "rehome:7": links.Rehome(7),
    "take:7:2:5": links.TakeSeat(7, 2, 5),
    "refuse:7:2:5": links.RefuseSeat(7, 2, 5),
    "turns": links.ListTurns(),
    "turns:1:2": links.ListTurns(1),
    "duty:7:lobby:0": OpenDuty(7, Waiting.LOBBY, 0),
    "duty:7:draw:0": OpenDuty(7, Waiting.DRAW, 0),
    "duty:7:offer:2": OpenDuty(7, Waiting.OFFER, 2),
    "matches:live": ListMatches(Stage.LIVE),
    "matches:over:8": ListMatches(Stage.OVER, 8),
    "watch:7:99:": WatchMatch(7, 99),
    "watch:7:99:stop": WatchMatch(7, 99, How.STOP),
    "watch:7:99:reveal": WatchMatch(7, 99, How.REVEAL),
    "ladder:soul-gems:": Ladder("soul-gems"),
    "ladder:cataclysm:Heroes": Ladder("cataclysm", "Heroes"),
    "away:0": settings.GoAway(0),
    "switch:dm:on": settings.Switch(settings.Setting.DM, settings.State.ON),
    "switch:text:off": settings.Switch(settings.Setting.TEXT, settings.State.OFF),
    "settings": settings.ShowSettings(),
    "my-data": settings.ExportData(),
    "erase": settings.Erase(),
    "deck:4": EditDeck(4),
    "deck:4:fire": EditDeck(4, "fire"),
    "deck-change:4:fire:-1": ChangeCounts(4, "fire", -1),
    "deck-import": ImportForm(),
    "admin-pause:7": moderating.Pause(7),
    "admin-resume:7": moderating.Resume(7),
    "admin-abort:7": moderating.Abort(7),
    "admin-decide:7": results.Decide(7),
    "admin-decide:7:0": results.Decide(7, 0),
    "admin-decide:7:draw": results.Decide(7, results.NoWinner.DRAW),
    "admin-substitute:7:2:0": moderating.Reseat(7, 2, 0),
}


async def test_every_released_id_is_read_and_every_control_reads_back(world):
    assert {custom_id: read_control(custom_id) for custom_id in RELEASED} == RELEASED
    assert all(read_control(control.id) == control for control in RELEASED.values())


async def test_any_control_that_is_not_understood_does_nothing_and_offers_turns(world):
    await world.begin()
    await world.ask(world.alice, "match draw")
    before = [world.sql(f"SELECT * FROM {table}") for table in ("matches", "seats", "questions")]
    malformed = "nonsense:1 play play:x board:1:upside-down panel:1:0 panel:1:0:0:pick0::a"
    retired = "resign:1:yes erase:yes admin-abort:1:yes draw:1:accept take:1:0 replay:1:-:0"
    replies = [await world.press_id(world.bob, each) for each in f"{malformed} {retired}".split()]
    replies.append(await world.press_id(world.bob, "link", values=["nonsense"]))
    (text,) = {reply.content for reply in replies}
    assert "/turns" in text and all(reply.ephemeral for reply in replies)
    assert [world.sql(f"SELECT * FROM {table}") for table in ("matches", "seats", "questions")] == before
    assert "a draw offer" in (await world.press(world.bob, replies[0], "Your turns")).content


def test_equal_controls_in_one_message_get_different_ids():
    taken = set()
    ids = [distinct(links.Log(1, 0).id, taken) for _ in range(3)]
    assert len(set(ids)) == 3 and {read_control(each) for each in ids} == {links.Log(1, 0)}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Use /turns or `/match log`.", "Use </turns:1> or </match log:2>."),
        ("/turns shows it", "</turns:1> shows it"),
        ("/match has more, 3/turns, a/turns, “/turns”, `/turns x:1`", None),
    ],
)
def test_commands_in_text_become_mentions(text, shown):
    assert rendering.with_mentions(text, {"turns": 1, "match log": 2}) == (shown or text)


async def test_a_name_that_is_a_command_stays_text(world):
    world.odd = world.guild.add_member(world.env.create_user("odd"), nick="/play")
    await world.begin(opener=world.odd)
    assert not any("</play" in post.content for post in await world.posts())
    assert "</play:" in str((await world.ask(world.alice, "help")).components)
