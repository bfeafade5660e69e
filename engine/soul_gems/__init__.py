"""Soul Gems: a chess variant with dice and an economy, by Rebecca Loran."""

from engine.core.events import events_in
from engine.core.game import Game, Level, Model
from engine.soul_gems.content.numbers import Content
from engine.soul_gems.content.packs import PACKS, standard
from engine.soul_gems.content.settings import OPTIONS, PRESETS, RECOMMENDED
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players import chances
from engine.soul_gems.players.easy import easy
from engine.soul_gems.players.hard import hard
from engine.soul_gems.players.normal import normal
from engine.soul_gems.rules import events
from engine.soul_gems.rules.actions import COMPOUNDS
from engine.soul_gems.rules.state import State
from engine.soul_gems.text.cards import cards
from engine.soul_gems.text.figures import guide

GAME = Game(
    id="soul-gems",
    name="Soul Gems",
    blurb="Chess with dice and an economy: summon your army, steal souls and capture the King.",
    credit="Soul Gems was designed by Rebecca Loran (rules v0.3, 2021).",
    events=events_in(events),
    options=OPTIONS,
    recommended=RECOMMENDED,
    presets=PRESETS,
    rules=SoulGems,
    state_type=State,
    content_type=Content,
    content=standard,
    packs=PACKS,
    guide=guide,
    cards=cards,
    players={Level.EASY: easy, Level.NORMAL: normal, Level.HARD: hard},
    score=chances.score,
    gauges=chances.gauges,
    # A summoned piece waits a turn, so what it would have done shows only in the second round.
    foresight=4,
    least_mistake=0.08,
    model=Model(chances.features, "engine.soul_gems.players"),
    place_word="square",
    lessons=SoulGems.lessons,
    compounds=frozenset(COMPOUNDS),
    usual_turns=18,
)
