"""A position while one action changes it."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from engine.cataclysm.content.grid import NOWHERE
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.events import Defeated, Hit, Hurt, Who
from engine.cataclysm.rules.state import HEROES, VILLAIN, Condition, State
from engine.core.act import Act


class MutableBoard(Board):
    __slots__ = ("act", "secrets")

    def __init__(self, settings: Settings, state: State, act: Act) -> None:
        super().__init__(settings, state.battle)
        self.act = act
        self.secrets = state.secrets

    def state(self) -> State:
        battle = replace(self.battle, fighters=tuple(self.fighters), so_far=self.so_far)
        return State(battle, self.secrets)

    def change(self, seat: int, **fields: Any) -> None:
        self.fighters[seat] = replace(self.fighters[seat], **fields)

    def change_secrets(self, seat: int, **fields: Any) -> None:
        secrets = self.secrets
        self.secrets = (*secrets[:seat], replace(secrets[seat], **fields), *secrets[seat + 1 :])

    def who(self, seat: int) -> Who:
        return Who(seat, self.fighters[seat].character)

    def place(self, seat: int, tile: int) -> None:
        self.change(seat, tile=tile)
        self.occupied[seat] = tile

    def heal(self, seat: int, amount: int) -> int:
        """Restore HP up to the maximum, and say how many."""
        fighter = self.fighters[seat]
        gained = min(amount, stats.max_hp(self.settings, fighter) - fighter.hp)
        if gained:
            self.change(seat, hp=fighter.hp + gained)
        return gained

    def wound(self, event: Hit | Hurt) -> None:
        """Report a loss of HP and carry it out, with the defeat that it may bring."""
        seat = event.who.seat
        self.act.report(event)
        self.change(seat, hp=event.hp)
        if not event.hp:
            self.act.report(Defeated(event.who, self.occupied[seat]))
            self.change(seat, will=0, shield=0, conditions=())
            self.place(seat, NOWHERE)

    def hurt(
        self, seat: int, cause: Literal["burn", "bleed", "storm"], amount: int, ability: str = ""
    ) -> None:
        """Take HP, past any shield."""
        self.wound(Hurt(self.who(seat), cause, amount, max(0, self.fighters[seat].hp - amount), ability))

    def afflict(self, seat: int, new: Condition) -> bool:
        """Give a lasting effect, and say if it is news. Of two alike, the most of each stays."""
        amount, turns = new.amount, new.turns + (seat == self.battle.mover)
        kept = []
        for old in self.fighters[seat].conditions:
            if old.kind == new.kind:
                if old.amount >= amount and old.turns >= turns:
                    return False
                amount, turns = max(amount, old.amount), max(turns, old.turns)
            else:
                kept.append(old)
        self.change(seat, conditions=(*kept, Condition(new.kind, amount, turns)))
        return True

    def settle(self) -> bool:
        """End the match if a side has fallen (C1), and say whether it has."""
        if self.fighters[VILLAIN].hp and self.standing(HEROES):
            return False
        self.battle = replace(self.battle, phase="over")
        return True


Action = Callable[[MutableBoard], None]
"""A legal action, ready to be carried out."""
