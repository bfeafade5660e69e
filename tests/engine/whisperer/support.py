"""Positions made by hand. Seat 0 is to play, on its fifth turn."""

from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine import IllegalAction, Match
from engine.core.edition import canonical_json
from engine.core.position import Position
from engine.registry import edition, read_pack
from engine.whisperer import GAME
from engine.whisperer.content.cards import ELEMENTS, Card
from engine.whisperer.rules.souls import standing
from engine.whisperer.rules.state import Piece, Side, State
from tests.support import random_play

CONTENT = GAME.content()


def devotion(rest=0, **named):
    return tuple(named.get(element, rest) for element in ELEMENTS)


def side(hand="", deck="spark " * 10, graveyard="", fresh="", total=None, available=None, **fields):
    total = total or devotion(8)
    piles = {"hand": hand, "deck": deck, "graveyard": graveyard, "fresh": fresh}
    piles = {name: tuple(cards.split()) for name, cards in piles.items()}
    return Side(**piles, total=total, available=available or total, **fields)


def duel(
    own="",
    enemy="",
    *,
    foe=None,
    turn=9,
    lethal="equal",
    extra=(),
    version=None,
    seed=b"test",
    pack=None,
    **mine,
):
    """`own` and `enemy` are card ids in play, each with its damage after a minus: "hermit-crab-1"."""
    content = replace(CONTENT, cards=(*CONTENT.cards, *extra)) if extra else CONTENT
    content = pack.content if pack else content
    pieces = []
    for seat, cards in enumerate((own, enemy)):
        for word in cards.split():
            card, damage = (word[:-2], int(word[-1])) if word[-1].isdigit() else (word, 0)
            souls = sum(piece.seat == seat and piece.slot > 0 for piece in pieces)
            slot = souls + 1 if content.by_id[card].kind == "soul" else 0
            pieces.append(Piece(len(pieces) + 1, card, seat, slot, 0, damage=damage))
    state = State("main", (side(**mine), foe or side()), (), turn, 0, tuple(pieces), len(pieces))
    pinned_json = pack.content_json if pack else canonical_json(content) if extra else None
    pinned = edition("whisperer", {"lethal": lethal}, pinned_json, version)
    return Match(pinned, seed, Position(state, 0), None)


def invented(card_id, kind, **fields):
    """A card that is not in the pool."""
    plain = {"name": card_id.title(), "element": "fire", "emblem": "imp ring", "number": 9000, "cost": 1}
    return msgspec.convert({"id": card_id, "kind": kind} | plain | fields, Card)


def pack_of(text, name="Test"):
    return read_pack(f'game = "whisperer"\nname = "{name}"\n{text}'.encode())


def play(match, *actions):
    for action in actions:
        match = match.play(match.waiting_on[0], action)
    return match


def refusal(match, action):
    with pytest.raises(IllegalAction) as refused:
        play(match, action)
    return str(refused.value)


def souls(match):
    """Each soul's attack and remaining health, by mark."""
    return {soul.piece.mark: soul.stats for soul in standing(match.edition.rules.cards, match.state.pieces)}


def me(match):
    return match.state.sides[0]


def life(match):
    return tuple(each.life for each in match.state.sides)


def tokens(match, *words):
    return [option.token for option in match.choices(match.waiting_on[0], words).options]


def offered(match, action):
    """The forecast beside the action's last word. After a final space, that beside the commit."""
    *words, token = action.split(" ")
    step = match.choices(0, words)
    option = next(each for each in (*step.options, step.commit) if each.token == token)
    return match.edition.rules.forecast(match.table(0), 0, tuple(words), option)


def log(match, seat=None):
    return [event.text for event in match.events(seat)]


def with_state(match, state):
    return Match(match.edition, match.seed, Position(state, 0), None)


@cache
def random_matches():
    return [list(random_play("whisperer", seed)) for seed in range(12)]


@cache
def sampled_positions():
    """The set-up, and a spread of later positions."""
    matches = random_matches()
    later = [match for positions in matches for match in positions[4:-1]]
    aiming = [match for match in later if match.state.stack]
    return matches[0][:4] + aiming[:3] + Random(0).sample(later, 50)


def with_secrets_changed(match, seat, rng):
    """The match with new dice, and with everything that `seat` may not know replaced."""
    pool, sides = [card.id for card in CONTENT.cards], []
    for owner, each in enumerate(match.state.sides):
        if owner == seat:
            sides.append(replace(each, deck=tuple(rng.sample(each.deck, len(each.deck)))))
        else:
            hand, deck = (tuple(rng.choices(pool, k=len(pile))) for pile in (each.hand, each.deck))
            sides.append(replace(each, hand=hand, deck=deck, fresh=hand[: rng.randrange(2)]))
    state = replace(match.state, sides=tuple(sides))
    return Match.restore(match.edition, rng.randbytes(8), canonical_json(Position(state, 0)), match.log)


def crowded_duel(rng, most, hand):
    """Cards from the whole pool, up to `most` a side in play, against an opponent with little life."""
    lasting = [card.id for card in CONTENT.cards if card.kind != "swift" and not card.stasis]
    souls = [card.id for card in CONTENT.cards if card.kind == "soul"]
    own, enemy = (" ".join(rng.sample(lasting, rng.randint(1, most))) for _ in range(2))
    held = " ".join(card.id for card in rng.sample(CONTENT.cards, hand))
    foe = side(life=rng.randint(1, 6))
    return duel(own, enemy, foe=foe, hand=held, graveyard=" ".join(rng.sample(souls, 2)), total=devotion(6))
