"""The things a player does on their turn, once they are known to be legal."""

from msgspec import Struct
from msgspec.structs import replace

from engine.core.contract import Words
from engine.whisperer.content.cards import OVERWHELM, Card
from engine.whisperer.rules import events as ev
from engine.whisperer.rules import stack
from engine.whisperer.rules.devotion import burst_drop
from engine.whisperer.rules.duel import Duel, without
from engine.whisperer.rules.field import PLAYER, Field, Offering, numbered
from engine.whisperer.rules.souls import Soul, unaimed
from engine.whisperer.rules.state import OPPONENT, UNAIMED, Piece, Stacked


class Play(Struct, frozen=True, gc=False):
    card: Card
    bargain: bool = False
    target: int = UNAIMED
    offered: tuple[Offering, ...] = ()

    @property
    def price(self) -> int:
        return self.card.bargain[1] if self.bargain else self.card.cost

    @property
    def token(self) -> str:
        return f"{self.card.id}:{self.card.bargain[0]}" if self.bargain else self.card.id

    def make(self, duel: Duel) -> None:
        card, seat = self.card, duel.active
        self._pay(duel)
        given = _give_up(duel, card, self.offered) if self.offered else None
        slot = duel.free_slot(seat) if card.kind == "soul" else 0
        duel.act.report(ev.Played(seat, card.id, self.price, self.bargain, slot))
        if given:
            duel.act.report(given)
        duel.shift_devotion(seat, card, burst_drop(card.burst) if self.bargain else 0)
        duel.plays += 1
        duel.fire("you-play", seat)
        if card.kind == "swift":
            duel.stack.append(Stacked(card.id, "cast", seat, 0, self.target))
            duel.fire("you-cast", seat)
        else:
            duel.enter(seat, card, self.target)
        if given or card.kind != "swift":
            duel.reap()

    def _pay(self, duel: Duel) -> None:
        card, seat, price = self.card, duel.active, self.price
        side = duel.sides[seat]
        available = list(side.available)
        available[card.pool] -= price
        duel.sides[seat] = replace(
            side, hand=without(side.hand, card.id), fresh=(), available=tuple(available)
        )
        duel.act.tally("card", card.name, seat)
        if self.bargain:
            duel.act.tally("price", card.bargain[0], seat)


def _give_up(duel: Duel, card: Card, offered: tuple[Offering, ...]) -> ev.GaveUp:
    seat = duel.active
    given = []
    for offering in offered:
        if offering.piece is None:
            duel.exhume(seat, offering.card.id)
        if offering.piece is None or duel.leave(offering.piece):
            given.append(offering.card.id)
    side = duel.sides[seat]
    if card.recursion:
        duel.sides[seat] = replace(side, banished=(*side.banished, *given))
    else:
        duel.sides[seat] = replace(side, deck=tuple(duel.act.shuffled((*side.deck, *given))))
    duel.act.tally("price", "recursion" if card.recursion else "heavenborn", seat)
    buried = tuple([each.card.id for each in offered if each.piece is None])
    return ev.GaveUp(seat, card.id, buried, tuple([each.piece.who for each in offered if each.piece]))


class Attack(Struct, frozen=True, gc=False):
    attacker: Soul
    defender: Soul | None = None
    """None is the player."""

    @property
    def spill(self) -> int:
        """The damage that reaches the player."""
        attacker, defender = self.attacker, self.defender
        if defender is None:
            return attacker.attack
        return max(0, attacker.attack - defender.health) if attacker.traits & OVERWHELM else 0

    def make(self, duel: Duel) -> None:
        attacker, defender, foe = self.attacker, self.defender, 1 - duel.active
        piece, spill = attacker.piece, self.spill
        duel.pieces[piece.uid] = replace(piece, used=piece.used + 1)
        if duel.settings.limited:
            duel.attacks += 1
        duel.fire_own("attacks", piece)
        if defender is None:
            duel.act.report(ev.Hit(foe, spill, duel.change_life(foe, -spill), piece.who))
            return
        duel.act.report(ev.Fought(piece.who, defender.piece.who, attacker.attack, defender.attack))
        if spill:
            duel.act.report(ev.Overwhelmed(foe, spill, duel.change_life(foe, -spill)))
        duel.wound(defender.piece.uid, attacker.attack)
        duel.wound(piece.uid, defender.attack)
        if defender.health - attacker.attack <= duel.fatal or attacker.health - defender.attack <= duel.fatal:
            duel.reap()


class Raid(Struct, frozen=True, gc=False):
    """Every attack that can be made on the player, one after another."""

    def make(self, duel: Duel) -> None:
        while (
            not duel.stack and not duel.is_over and (raiders := Field(duel.settings, duel.frozen()).raiders())
        ):
            Attack(raiders[0]).make(duel)
            stack.run(duel)


class Charge(Struct, frozen=True, gc=False):
    """Attacks on one soul, one after another, until it has gone or a trigger waits to be aimed."""

    defender: Soul
    team: tuple[Soul, ...]

    def make(self, duel: Duel) -> None:
        for member in self.team:
            if duel.stack or duel.is_over:
                return
            field = Field(duel.settings, duel.frozen())
            attacker, defender = _same(member, field.ready()), _same(self.defender, field.defenders())
            if attacker and defender:
                Attack(attacker, defender).make(duel)
                stack.run(duel)


def _same(soul: Soul, souls: list[Soul]) -> Soul | None:
    return next((each for each in souls if each.piece.uid == soul.piece.uid), None)


def team_token(team: tuple[Soul, ...]) -> str:
    return "+".join([soul.piece.mark for soul in team])


class Use(Struct, frozen=True, gc=False):
    constant: Piece
    target: int = UNAIMED

    def make(self, duel: Duel) -> None:
        duel.pieces[self.constant.uid] = replace(self.constant, used=1)
        duel.act.report(ev.Used(duel.active, self.constant.card))
        duel.fire_own("once-a-turn", self.constant, self.target)


class Aim(Struct, frozen=True, gc=False):
    target: int

    def make(self, duel: Duel) -> None:
        place = unaimed(duel.cards, duel.stack) or 0
        entry = duel.stack[place] = replace(duel.stack[place], target=self.target)
        whom = None if self.target == OPPONENT else duel.pieces[self.target].who
        duel.act.report(ev.Aimed(duel.active, entry.card, whom))


class End(Struct, frozen=True, gc=False):
    def make(self, duel: Duel) -> None:
        duel.phase = "end"
        duel.act.report(ev.TurnEnded(duel.active))
        duel.fire("turn-end", duel.active)


Action = Play | Attack | Raid | Charge | Use | Aim | End


def words_of(field: Field, action: Action) -> Words:
    """The action that makes this action."""
    match action:
        case Play(_, _, target, offered):
            given = [each.piece.mark for each in offered if each.piece]
            buried = numbered([each.card.id for each in offered if each.piece is None])
            return ("play", action.token, *field.target_tokens([target]), *buried, *given)
        case Attack(attacker, defender):
            return ("attack", attacker.piece.mark, defender.piece.mark if defender else PLAYER)
        case Charge(defender, team):
            is_forced = sum(soul.attacks_left for soul in field.attackers()) == 1
            return (
                ("charge", defender.piece.mark)
                if is_forced
                else ("charge", defender.piece.mark, team_token(team))
            )
        case Use(constant, target):
            return ("use", constant.card, *field.target_tokens([target]))
        case Aim(target):
            return ("aim", *field.target_tokens([target]))
    return ("charge", PLAYER) if isinstance(action, Raid) else ("end",)
