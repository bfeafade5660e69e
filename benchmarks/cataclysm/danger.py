"""What the panel said as each turn was ended, against what then happened."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from statistics import mean

from benchmarks.cataclysm.playing import rules_for, share
from engine.cataclysm import GAME
from engine.cataclysm.content.schema import Content
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.rules import events
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.risk import risk
from engine.core.act import Act
from engine.core.game import Level
from engine.play.players import advise
from engine.registry import edition

_OPTIONS: tuple[dict[str, str], ...] = ({}, {"order": "free"}, {"micro": "off"})
_PLAYERS = (Level.NORMAL, Level.NORMAL, Level.EASY, Level.NORMAL, Level.RANDOM)
_GRADES = ("unless you are healed", "on an ordinary roll", "on a high roll", "with the worst luck")


@dataclass
class Warned:
    """From the end of a character's turn to its next Pray."""

    text: str
    """What it was told of its own tile, and of what it loses anywhere."""
    alarm: str
    most: int
    """The ceiling, which the text gives as a figure unless it is fatal."""
    taken: int = 0
    defeated: bool = False

    def figure(self, words: str) -> int:
        found = re.search(rf"{words} (\d+)", self.text)
        return int(found[1]) if found else 0


def warnings(rules: Cataclysm, level: Level, rng: Random) -> list[Warned]:
    """Those of one match."""
    state, told, waiting = rules.start(Act.imagined(rng)), [], dict[int, Warned]()
    played = edition(GAME.id, rules.options)
    while awaited := rules.status(state).waiting_on:
        seat, act = rng.choice(awaited), Act.imagined(rng)
        table = rules.table(state, seat)
        words = advise(played, level, seat, table, rng).words
        if words == ("end",):
            own = (line for line in rules.dangers(table, seat, ()) if line.startswith(("On ", "Wherever")))
            most = risk(Board(rules.settings, table.battle), seat, table.battle.fighters[seat].tile).most
            waiting[seat] = Warned(" ".join(own), rules.alarm(table, seat, ()), most)
            told.append(waiting[seat])
        state = rules.apply(state, seat, words, act)
        for event in act.events:
            match event:
                case events.Prayed(who):
                    waiting.pop(who.seat, None)
                case events.Hit(who) if who.seat in waiting:
                    waiting[who.seat].taken += event.amount + event.absorbed
                case events.Defeated(who) if who.seat in waiting:
                    waiting[who.seat].defeated = True
    return told


def compare(content: Content, seed: str, matches: int) -> Iterator[str]:
    told = [
        each
        for number in range(matches)
        for each in warnings(
            rules_for(content, _OPTIONS[number % len(_OPTIONS)]),
            _PLAYERS[number % len(_PLAYERS)],
            Random(f"{seed}:{number}"),
        )
    ]
    over = sum(each.taken > each.most for each in told)
    nearest = max(each.taken / max(1, each.most) for each in told)
    yield f"“At most” was exceeded after {over} of {len(told)} turns. The nearest was {nearest:.0%}."
    hit = [each for each in told if each.taken and each.figure("about")]
    about, taken = mean(each.figure("about") for each in hit), mean(each.taken for each in hit)
    yield f"Where it was hit, a character had been told about {about:.1f} and took {taken:.1f}, on average."
    defeats = [each for each in told if each.defeated]
    unwarned, unalarmed = (
        sum("fatal" not in each.text for each in defeats),
        sum(not each.alarm for each in defeats),
    )
    yield f"Of {len(defeats)} defeats, {unwarned} had not been called fatal, and {unalarmed} had no alarm."
    for grade in _GRADES:
        fates = [each.defeated for each in told if f"fatal {grade}" in each.text]
        often = len(fates) / len(told)
        yield f"“Fatal {grade}”, said in {often:.0%} of turns, came true in {share(sum(fates), len(fates))}."
