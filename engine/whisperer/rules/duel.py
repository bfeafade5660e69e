"""A position while one action changes it: cards moving between zones, damage, and what they set off."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.act import Act
from engine.whisperer.content.cards import Card, When
from engine.whisperer.content.settings import Settings
from engine.whisperer.rules import devotion
from engine.whisperer.rules import events as ev
from engine.whisperer.rules.souls import shielded, standing
from engine.whisperer.rules.state import AWAKE, MAX_HAND, MAX_SOULS, UNAIMED, Piece, Stacked, State


class Duel:
    def __init__(self, settings: Settings, state: State, act: Act) -> None:
        self.settings = settings
        self.cards = settings.cards
        self.fatal = settings.fatal
        self.act = act
        self.phase = state.phase
        self.sides = list(state.sides)
        self.turn = state.turn
        self.active = state.active
        self.pieces = {piece.uid: piece for piece in state.pieces}
        self.entered = state.entered
        self.plays = state.plays
        self.stack = list(state.stack)
        self.chain = state.chain
        self.attacks = state.attacks
        self.triggers = state.triggers
        self.match_triggers = state.match_triggers
        self.effects = 0
        """How many this action has carried out."""
        self.fired: list[Stacked] = []
        """Triggers that have yet to go on the stack."""

    def frozen(self) -> State:
        return State(
            self.phase,
            (self.sides[0], self.sides[1]),
            (),
            self.turn,
            self.active,
            tuple(self.pieces.values()),
            self.entered,
            self.plays,
            tuple(self.stack),
            self.chain,
            self.attacks,
            self.triggers,
            self.match_triggers,
        )

    @property
    def is_over(self) -> bool:
        return self.sides[0].life <= 0 or self.sides[1].life <= 0

    def souls_of(self, seat: int) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.slot and piece.seat == seat]

    def free_slot(self, seat: int) -> int:
        taken = [soul.slot for soul in self.souls_of(seat)]
        return next(slot for slot in range(1, MAX_SOULS + 1) if slot not in taken)

    def pick(self, choices: list[int]) -> int:
        return choices[self.act.roll(len(choices)) - 1] if len(choices) > 1 else choices[0]

    def fire(self, when: When, seat: int, it: int = 0) -> None:
        """Set off this trigger on each of a seat's pieces that has it."""
        cards = self.cards
        for piece in self.pieces.values():
            if piece.seat == seat and when in cards[piece.card].triggers:
                self.fired.append(Stacked(piece.card, when, seat, piece.uid, UNAIMED, it))

    def fire_own(self, when: When, piece: Piece, target: int = UNAIMED) -> None:
        if when in self.cards[piece.card].triggers:
            self.fired.append(Stacked(piece.card, when, piece.seat, piece.uid, target))

    def shift_devotion(self, seat: int, card: Card, drop: int = 0) -> None:
        side = self.sides[seat]
        total = devotion.shifted(side.total, card, shielded(self.cards, self.pieces.values(), seat), drop)
        self.sides[seat] = replace(side, total=total, available=devotion.capped(side.available, total))

    def draw(self, seat: int) -> None:
        side = self.sides[seat]
        if not side.deck:
            cost = side.fatigue + 1
            self.sides[seat] = replace(side, fatigue=cost, life=side.life - cost)
            self.act.report(ev.Fatigued(seat, cost, side.life - cost))
            return
        self.act.seal("a draw")
        card, deck = side.deck[0], side.deck[1:]
        if len(side.hand) < MAX_HAND:
            self.sides[seat] = replace(side, deck=deck, hand=(*side.hand, card), fresh=(*side.fresh, card))
            self.act.report(ev.Drew(seat, card, seats=(seat,)))
        else:
            self.sides[seat] = replace(side, deck=deck)
            self.add_to_hand(seat, card)
        self.fire("you-draw", seat)

    def add_to_hand(self, seat: int, card: str) -> None:
        side = self.sides[seat]
        if len(side.hand) < MAX_HAND:
            self.sides[seat] = replace(side, hand=(*side.hand, card))
        else:
            self.bury(seat, card)
            self.act.report(ev.HandFull(seat, card))

    def bury(self, seat: int, card: str) -> None:
        side = self.sides[seat]
        self.sides[seat] = replace(side, graveyard=(*side.graveyard, card))

    def banish(self, seat: int, card: str) -> None:
        side = self.sides[seat]
        self.sides[seat] = replace(side, banished=(*side.banished, card))

    def exhume(self, seat: int, card: str) -> None:
        side = self.sides[seat]
        self.sides[seat] = replace(side, graveyard=without(side.graveyard, card))

    def enter(self, seat: int, card: Card, target: int = UNAIMED) -> Piece:
        """Put a soul or constant on the battlefield, which must have room."""
        self.entered += 1
        if card.kind == "constant":
            piece = Piece(self.entered, card.id, seat, 0, self.turn)
            self.fire_own("cast", piece, target)
        else:
            stasis = (0, card.stasis) if seat else (card.stasis, 0)
            piece = Piece(self.entered, card.id, seat, self.free_slot(seat), self.turn, stasis=stasis)
            self.fire("ally-enters", seat, piece.uid)
            self.fire_own("introduce", piece, target)
        self.pieces[piece.uid] = piece
        return piece

    def leave(self, piece: Piece) -> bool:
        """Take a piece off the battlefield. False for a token, which is no card and so goes nowhere."""
        del self.pieces[piece.uid]
        return bool(self.cards[piece.card].number)

    def destroy(self, doomed: Iterable[Piece]) -> None:
        fallen = [piece for piece in doomed if piece.stasis == AWAKE]
        if self.settings.fallen_watch:
            self._fire_for_deaths(fallen)
        for piece in fallen:
            self.act.report(ev.Destroyed(piece.who))
            if self.leave(piece):
                self.bury(piece.seat, piece.card)
        if not self.settings.fallen_watch:
            self._fire_for_deaths(fallen)

    def _fire_for_deaths(self, fallen: list[Piece]) -> None:
        for piece in fallen:
            if piece.slot:
                self.fire_own("downfall", piece)
                self.fire("ally-falls", piece.seat)
                self.fire("enemy-falls", 1 - piece.seat)

    def reap(self) -> None:
        """Destroy every soul that has too little health, and then those that their auras kept alive."""
        while doomed := [
            soul.piece
            for soul in standing(self.cards, self.pieces.values())
            if soul.health <= self.fatal and not soul.in_stasis
        ]:
            self.destroy(doomed)

    def wound(self, uid: int, amount: int) -> None:
        piece = self.pieces[uid]
        self.pieces[uid] = replace(piece, damage=piece.damage + amount)

    def change_life(self, seat: int, change: int) -> int:
        """Gives the life that the seat is left with."""
        side = self.sides[seat]
        self.sides[seat] = replace(side, life=side.life + change)
        return side.life + change


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    """The cards, less one copy of this one."""
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]
