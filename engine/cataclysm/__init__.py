"""Cataclysm: three Heroes against one Villain, on a grid of hills and chasms."""

from dataclasses import replace

from engine.cataclysm.content.loading import PACKS, load_content
from engine.cataclysm.content.packs import playing
from engine.cataclysm.content.schema import Content
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players import chances
from engine.cataclysm.players.easy import easy
from engine.cataclysm.players.hard import hard
from engine.cataclysm.players.normal import normal
from engine.cataclysm.rules import events
from engine.cataclysm.rules.state import HEROES, VILLAIN, State
from engine.cataclysm.text.card_text import cards
from engine.cataclysm.text.guide import guide
from engine.cataclysm.text.pack_words import words
from engine.cataclysm.text.puzzles import PUZZLES
from engine.core.events import events_in
from engine.core.game import Aside, Game, Level, Model, Side
from engine.core.options import MatchOption, Preset, Value

_RECOMMENDED = {"storm": "share", "height": "damage"}

_OTHER_OPTIONS = (
    MatchOption("micro", "Micro proficiencies", (Value("on", "On"), Value("off", "Off"))),
    MatchOption(
        "storm",
        "Storm",
        (
            Value("on", "The same HP from everyone", "It favours the Villain, who gains by running away."),
            Value("share", "A share of maximum HP"),
            Value("off", "Off", "A side can run for ever."),
        ),
    ),
    MatchOption(
        "order",
        "Heroes' order",
        (Value("rolled", "Rolled once"), Value("free", "Whoever turns up first", house_rule=True)),
    ),
    MatchOption(
        "height",
        "High ground",
        (Value("reach", "Gives Reach only"), Value("damage", "Gives Reach and damage")),
    ),
)


def _options(content: Content) -> tuple[MatchOption, ...]:
    return (playing.map_option(content), *_OTHER_OPTIONS)


_PACKS = replace(
    PACKS,
    sections=tuple(replace(section, words=words(section.key)) for section in PACKS.sections),
    keeps_model=playing.keeps_model,
    options=_options,
    recommended=playing.recommended,
    trial_picks=playing.trial_picks,
)

GAME = Game(
    id="cataclysm",
    name="Cataclysm",
    blurb="Tactics for one to four: three Heroes against a mighty Villain, among hills and chasms.",
    credit="Cataclysm is based on the 2017 board game design published by nad0m at "
    "github.com/nad0m/cataclysm-legacy.",
    events=events_in(events),
    rules_version=2,
    sides=(Side("Heroes", HEROES), Side("Villain", (VILLAIN,))),
    options=_options(load_content()),
    recommended=_RECOMMENDED,
    presets=(
        Preset("standard", "Standard", "The full game, with the Heroes in a rolled order.", _RECOMMENDED),
        Preset(
            "drop-in",
            "Drop in",
            "Heroes play as they turn up, which saves four people a third of the days. Unrated.",
            _RECOMMENDED | {"order": "free"},
        ),
        Preset(
            "simple",
            "Simple",
            "Points go to three proficiencies in place of nine.",
            _RECOMMENDED | {"micro": "off"},
        ),
    ),
    place_word="tile",
    round_word="rotation",
    usual_turns=11,
    rules=Cataclysm,
    state_type=State,
    guide=guide,
    players={Level.EASY: easy, Level.NORMAL: normal, Level.HARD: hard},
    score=chances.score,
    gauges=chances.gauges,
    model=Model(chances.features, "engine.cataclysm.players"),
    lessons=Cataclysm.lessons,
    content_type=Content,
    content=load_content,
    packs=_PACKS,
    cards=cards,
    aside=Aside("orders", "Orders"),
    compounds=frozenset({"approach", "climb", "always", "take"}),
    pick_verb="pick",
    least_mistake=0.1,
    puzzles=PUZZLES,
    guided_options={"map": "broken-crown"},
)
