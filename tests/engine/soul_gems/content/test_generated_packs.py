"""Whatever passes the check plays to an end, is worded and draws. PACK_SEEDS=300 tries more."""

from functools import partial
from random import Random

import pytest
from msgspec import inspect

import images
from engine import Match
from engine.core.packs.problems import BadPack
from engine.play.players import advise, random_action
from engine.registry import edition, read_pack
from engine.soul_gems import GAME
from engine.soul_gems.content.numbers import Numbers
from images.painter import Focus
from images.soul_gems import PAINTER
from tests.engine.generating import seeds


def generated(rng):
    """Half of the numbers that it changes are at a limit."""
    while True:
        share, lines = rng.choice((0.2, 0.5, 1)), ['game = "soul-gems"', 'name = "Generated"', "[numbers]"]
        for field in inspect.type_info(Numbers).fields:
            limits = field.type.type
            if rng.random() < share:
                between = rng.randint(limits.ge, limits.le)
                lines.append(f"{field.name} = {rng.choice((limits.ge, limits.le, between, between))}")
        try:
            return read_pack("\n".join(lines).encode())
        except BadPack:
            continue


def look_at(match, seat, rng):
    """All that a panel would show, down one branch of the tree, which must end in a legal action."""
    rules, state, words = match.edition.rules, match.state, ()
    rules.alarm(state, seat, ()), rules.dangers(state, seat, ()), match.describe(seat), match.chances()
    rules.inspect(state, rng.choice([each.key for each in rules.subjects(state)] or [""]))
    while True:
        step = match.choices(seat, words)
        assert all(len(lesson.text) <= 150 for lesson in GAME.lessons(rules, state, words))
        for option in step.options:
            rules.forecast(state, seat, words, option)
        if step.complete:
            break
        likely = rules.likely(state, words, step)
        words = (*words, likely if likely and rng.random() < 0.3 else rng.choice(step.options).token)
    assert images.board(match.view(seat), (), Focus(words, step)).data
    match.play_words(seat, words)


@pytest.mark.parametrize("seed", seeds(3))
def test_a_generated_pack_plays_to_an_end(seed):
    rng = Random(seed)
    pack = generated(rng)
    assert PAINTER.pack(pack.content, pack.changes).data and GAME.guide(pack.content)
    assert all(card.text for card in GAME.cards(pack.content))
    options = {option.key: rng.choice(option.values).key for option in GAME.options}
    match = Match.begin(edition("soul-gems", options, pack.content_json), b"%d" % seed)
    rules, decisions = match.edition.rules, 0
    while not match.outcome:
        seat, decisions = match.waiting_on[0], decisions + 1
        if rng.random() < min(0.3, 3 / decisions):
            look_at(match, seat, rng)
        level = "hard" if decisions == 12 else rng.choice(("normal", "normal", "easy", ""))
        if level:
            match = match.follow(seat, advise(match.edition, level, seat, match.state, rng))
        else:
            match = match.play_words(seat, random_action(GAME, partial(match.choices, seat), rng))
    events = [event for entry in match.log for event in entry.events if isinstance(event, GAME.events)]
    assert all(map(rules.word, (*events, *rules.condense(events))))
    assert images.board(match.view(None)).data
