"""Whatever passes the check plays to an end, is worded and draws. PACK_SEEDS=300 tries more."""

import os
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

import images
from engine import Match
from engine.core.act import Act
from engine.core.game import Level
from engine.play.players import random_action
from engine.registry import edition
from engine.whisperer import GAME
from engine.whisperer.game import Whisperer
from engine.whisperer.players.candidates import candidates
from engine.whisperer.rules.actions import End
from engine.whisperer.rules.ceiling import most_damage
from engine.whisperer.rules.legal import legal_actions
from engine.whisperer.rules.lethal import payments
from engine.whisperer.rules.lookahead import face_down
from engine.whisperer.rules.state import Piece, State
from engine.whisperer.text.card_text import rules_text
from engine.whisperer.text.consequences import consequences, tried
from images.registry import scene
from images.whisperer import PAINTER
from tests.engine.generating import seeds
from tests.engine.whisperer.generated import generated_pack, sound_cards
from tests.engine.whisperer.support import CONTENT, devotion, side


def look_at(match, seat):
    """All that a panel shows."""
    rules, table = match.edition.rules, match.table(seat)
    for words in [(), *((option.token,) for option in match.choices(seat).options)]:
        for option in match.choices(seat, words).options:
            rules.forecast(table, seat, words, option)
        rules.lessons(table, words)
    assert match.describe(seat) and all(rules.inspect(table, each.key) for each in rules.subjects(table))
    rules.dangers(table, seat, ())
    field = rules.field(table.state)
    for move in candidates(field) if match.turn else ():
        assert consequences(field, move) == tried(field, move)


@pytest.mark.parametrize("seed", seeds(2))
def test_a_generated_pack_plays_to_an_end(seed):
    pack, rng = generated_pack(seed), Random(seed)
    match = Match.begin(edition("whisperer", {"second": "echo"}, pack.content_json), bytes(seed % 256))
    match = match.play(0, "deck odd").play(1, f"deck {rng.choice(('odd', pack.content.starters[-1].name))}")
    rules, looked = match.edition.rules, match
    while not match.outcome:
        seat, luck = match.waiting_on[0], rng.random()
        if luck < 0.1:
            look_at(match, seat)
            looked = match
        if luck < 0.4:
            words = random_action(GAME, partial(match.choices, seat), rng)
        else:
            level = Level.HARD if luck > 0.995 else Level.NORMAL if luck > 0.9 else Level.EASY
            words = GAME.players[level](rules, match.table(seat), rng).words
        assert match.parse(seat, " ".join(words)) == words
        match = match.play_words(seat, words)
        assert all(each.life <= 99 and len(each.hand) <= 8 for each in match.state.sides)
    events = [event for entry in match.log for event in entry.events]
    assert all(event.text for event in match.events(0))
    assert all(
        0 < len(rules.word(event)) < 2000
        for event in rules.condense([each for each in events if type(each) in GAME.events])
    )
    view = looked.view(looked.waiting_on[0])
    drawn = (
        images.board(view),
        images.hand(view),
        PAINTER.panel(scene(view)),
        PAINTER.pack(pack.content, pack.changes),
    )
    assert all(picture.data for picture in drawn if picture)


def table_with(card, rng):
    """The card in hand and in play on both sides, among standard ones."""
    content = replace(CONTENT, cards=(*CONTENT.cards, card), pack="Test")
    rules = Whisperer(content, GAME.settle_options(None), 2)
    lasting = [card.id] if card.kind != "swift" else []
    held = [
        (seat, each) for seat in (0, 1) for each in ("cinder-imp", "paladin", "healers-chalice", *lasting)
    ]
    slots = [
        place % (len(held) // 2) + 1 if content.by_id[each].kind == "soul" else 0
        for place, (_, each) in enumerate(held)
    ]
    pieces = tuple(Piece(uid + 1, each, seat, slots[uid], 0) for uid, (seat, each) in enumerate(held))
    own = side(hand=f"{card.id} ripple ash-hound", graveyard="ghoul cinder-imp", total=devotion(6))
    return rules, State("main", (own, side()), (), 9, 0, pieces, len(pieces))


def test_every_sound_combination_has_its_own_text_and_resolves_within_the_ceiling():
    cards, rng = sound_cards(), Random(0)
    texts = {(card.kind, rules_text(CONTENT, card)) for card in cards.values()}
    assert len(texts) == len(cards) > 1000
    tried_cards = (
        list(cards.values()) if "PACK_SEEDS" in os.environ else rng.sample(list(cards.values()), 120)
    )
    for card in tried_cards:
        rules, state = table_with(card, rng)
        state, act, least = face_down(state), Act.imagined(rng), float("-inf")
        while state.turn == 9 and not state.is_over:
            field = rules.field(state)
            least = max(least, state.sides[1].life - most_damage(field))
            action = rng.choice(legal_actions(field, payments) or [End()])
            assert isinstance(action, End) or consequences(field, action) == tried(field, action), card
            state = rules.after(state, action, act)
            assert state.sides[1].life >= least, card
        assert all(rules.word(event) for event in act.events)
