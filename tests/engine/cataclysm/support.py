"""Positions made by hand, and a way to play on from them with chosen dice."""

import dataclasses
from functools import cache
from random import Random

from msgspec.structs import replace

from engine import Match
from engine.cataclysm.content.grid import BY_NAME, NAMES, NOWHERE, TILES
from engine.cataclysm.content.schema import MICROS
from engine.cataclysm.rules.state import Battle, Condition, Fighter, State
from engine.core.act import Act
from engine.core.dice import ScriptedDice
from engine.play.simulation import play_as
from engine.registry import edition
from tests.support import match_at, random_play


def land(**tiles):
    """Flat ground, but for the tiles given, such as b2="3"."""
    return "".join(tiles.get(NAMES[tile], ".") for tile in TILES)


def who(character, at, *loadout, hp=60, will=0, shield=0, anchor=None, skills=None, effects=(), **points):
    """A fighter. Points are by micro proficiency, and count for their parents unless `skills` is given."""
    micros = tuple(points.pop(micro, 0) for micro in MICROS)
    assert not points
    skills = skills or tuple(sum(micros[first : first + 3]) for first in (0, 3, 6))
    tile = BY_NAME[at] if hp else NOWHERE
    conditions = tuple(Condition(*effect) for effect in effects)
    anchor = BY_NAME[anchor] if anchor else tile
    return Fighter(character, tile, anchor, hp, will, shield, skills, micros, loadout, (), conditions)


@cache
def fought_matches():
    """Every position of a random match, and of two between normal players."""
    played = [list(random_play("cataclysm", 1))]
    for picks in ("maren tova gorran fosfor", "davin nyx sefa baruka"):
        match, rng = Match.new("cataclysm", picks.encode(), plain=True), Random(0)
        for seat, name in enumerate(picks.split()):
            match = match.play(seat, f"pick {name}")
        played.append([match])
        while not match.outcome:
            match = play_as("normal", match, match.waiting_on[0], rng)
            played[-1].append(match)
    return played


class Skirmish:
    """Heroes fill seats 0 up, and any seat left over stands idle far away."""

    def __init__(self, *heroes, villain=None, mover=0, terrain=None, options=None, version=None, **battle):
        given = dict(enumerate(heroes)) | ({3: villain} if villain else {})
        taken = {fighter.character for fighter in given.values()}
        idle = (name for name in ("maren", "tova", "sefa", "nyx") if name not in taken)
        fighters = tuple(
            given.get(seat) or who("zaphis" if seat == 3 else next(idle), at)
            for seat, at in enumerate(("a15", "b15", "c15", "o15"))
        )
        battle = {"phase": "action", "rotation": 1, "turn": 1} | battle
        self.state = State(Battle("Test", terrain or land(), fighters, mover=mover, **battle))
        self.options = options
        self.rules = edition("cataclysm", options, version=version).rules
        self.events = []

    @property
    def match(self):
        return match_at("cataclysm", self.state, self.options)

    @property
    def log(self):
        return [self.rules.word(event) for event in self.events]

    def view(self, seat):
        """A view that holds all that has been played."""
        return dataclasses.replace(self.match.view(seat), events=tuple(self.events))

    @property
    def battle(self):
        return self.state.battle

    def __getitem__(self, seat):
        return self.battle.fighters[seat]

    def at(self, seat):
        return NAMES[self[seat].tile]

    def edit(self, seat, **fields):
        fighters = list(self.battle.fighters)
        fighters[seat] = replace(fighters[seat], **fields)
        self.state = replace(self.state, battle=replace(self.battle, fighters=tuple(fighters)))
        return self

    def play(self, text, *faces, seat=None):
        seat = self.match.waiting_on[0] if seat is None else seat
        dice = ScriptedDice(faces)
        act = Act(dice)
        self.state = self.rules.apply(self.state, seat, self.rules.parse(self.state, seat, text), act)
        assert len(dice.rolls) >= len(faces), "not every face was rolled"
        self.events += act.events
        return self

    def until_turn_of(self, seat):
        """End turns, taking the recommendations, until this seat's next one has begun."""
        turn = self.battle.turn
        while (self.battle.turn == turn or self.battle.mover != seat) and self.battle.phase != "over":
            self.play(self.match.default_action(self.battle.mover))
        return self

    def step(self, *words, seat=None):
        return self.match.choices(self.match.waiting_on[0] if seat is None else seat, words)

    def forecasts(self, *words):
        """By token, for the options of the step after these words."""
        seat = self.match.waiting_on[0]
        table = self.match.table(seat)
        return {
            each.token: self.rules.forecast(table, seat, words, each) for each in self.step(*words).options
        }

    def dangers(self, seat=0, *words):
        return self.rules.dangers(self.match.table(seat), seat, words)

    def alarm(self, seat=0):
        return self.rules.alarm(self.match.table(seat), seat, ())

    def tokens(self, *words, seat=None):
        return [option.token for option in self.step(*words, seat=seat).options]
