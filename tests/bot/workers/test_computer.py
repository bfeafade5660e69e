"""No pack can keep the computer busy."""

from types import SimpleNamespace

from bot.service.turns import play
from bot.values import HOUR
from bot.workers import computer
from engine.core.game import Advice, Level
from engine.registry import find_game


async def test_a_computer_that_would_act_for_ever_ends_its_turn(world, monkeypatch):
    turns, free, act = [], Advice(("free",)), play.act_as_computer

    async def never_ends(match, seat, _):
        position = match.position
        turns.append(position.turn)
        return free if position.turn else Advice(tuple(position.default_action(seat).split()))

    monkeypatch.setattr(play, "act_as_computer", lambda *given: given[-1] is free or act(*given))
    monkeypatch.setattr(computer, "MOST_DECISIONS", 5)
    monkeypatch.setattr(world.app.computer, "think", never_ends)
    await world.ask(world.alice, "play", game="whisperer", computer="easy")
    await world.reach_turn(3)
    assert sorted(turns.count(turn) for turn in (1, 2)) == [0, 5]


async def test_a_pack_that_is_too_slow_is_played_as_easy_for_an_hour(monkeypatch):
    asked, now = [], [0]

    async def in_a_thread(_, pinned, level, *rest):
        asked.append((pinned.pack, level))

    async def too_slow(seconds, *arguments):
        await in_a_thread(*arguments)
        raise TimeoutError

    def match_with(pack):
        pinned = SimpleNamespace(pack=pack, content_hash=pack)
        position = SimpleNamespace(edition=pinned, table=str)
        return SimpleNamespace(id=1, game=find_game("whisperer"), position=position, seats=[position])

    monkeypatch.setattr(computer, "time", SimpleNamespace(monotonic=lambda: now[0]))
    player = computer.Computer(None, in_a_thread, SimpleNamespace(run=in_a_thread, run_within=too_slow))
    for now[0], pack in ((0, "Slow"), (HOUR - 1, "Slow"), (HOUR - 1, ""), (HOUR + 1, "Slow")):
        match = match_with(pack)
        match.position.decision = 0
        await player.think(match, 0, Level.HARD)
    hard, easy = ("Slow", Level.HARD), ("Slow", Level.EASY)
    assert asked == [hard, easy, easy, ("", Level.HARD), hard, easy]
