"""Whisperer: a card duel for two, by Sam Privett, with a card pool of our own."""

from functools import partial

from engine.core.data import read_text
from engine.core.events import events_in
from engine.core.game import Game, Level, Model, Side
from engine.core.options import Preset
from engine.whisperer.content.cards import Content
from engine.whisperer.content.loading import current_content
from engine.whisperer.content.options import OPTIONS
from engine.whisperer.content.packs import PACKS
from engine.whisperer.game import Whisperer
from engine.whisperer.players import chances
from engine.whisperer.players.easy import easy
from engine.whisperer.players.hard import hard
from engine.whisperer.players.normal import normal
from engine.whisperer.rules import events
from engine.whisperer.rules.state import State
from engine.whisperer.text.catalogue import catalogue
from engine.whisperer.text.describe import zones
from engine.whisperer.text.puzzles import PUZZLES

GAME = Game(
    id="whisperer",
    name="Whisperer",
    blurb="A card duel: build devotion to six elements, summon souls and take your opponent's 30 life.",
    credit="Whisperer was designed by Sam Privett. The cards are Longtable's own.",
    events=events_in(events),
    rules_version=2,
    sides=(Side("", (0,)), Side("", (1,))),
    options=OPTIONS,
    recommended={"setup": "one-sitting", "second": "echo"},
    presets=(
        Preset(
            "open",
            "Open decks",
            "Bring a deck that you built, or take a starter.",
            {"decks": "any", "setup": "one-sitting", "second": "echo"},
        ),
        Preset(
            "starters",
            "Starter duel",
            "Both players pick one of the starter decks, so there is nothing to build.",
            {"decks": "starters", "setup": "one-sitting", "second": "echo"},
        ),
    ),
    usual_turns=12,
    rules=Whisperer,
    state_type=State,
    guide=lambda _: read_text("engine.whisperer.text", "guide.md"),
    players={Level.EASY: easy, Level.NORMAL: normal, Level.HARD: hard},
    score=chances.score,
    gauges=chances.gauges,
    model=Model(chances.features, "engine.whisperer.players"),
    quick_player=partial(normal, most_trials=40),
    least_mistake=0.08,
    lessons=Whisperer.lessons,
    content_type=Content,
    content=current_content,
    cards=catalogue,
    zones=lambda rules, table: zones(rules.content, table),
    compounds=frozenset({"charge"}),
    pick_verb="deck",
    puzzles=PUZZLES,
    packs=PACKS,
)
