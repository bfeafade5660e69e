"""How `easy` and `normal` come to play a pack's cards that no character suggests."""

from random import Random

from engine.cataclysm.content.schema import SKILLS, SLOTS, Ability
from engine.cataclysm.rules import lock_in
from engine.cataclysm.rules.board import Board
from engine.cataclysm.text.card_text import brief
from engine.core.game import Advice


def pack_card(board: Board, rng: Random) -> Advice | None:
    """For the next open slot."""
    me = board.fighters[board.battle.mover]
    if not (lock_in.open_slots(board.battle) and (cards := _suited(board, len(me.loadout)))):
        return None
    card, name = rng.choice(cards), board.settings.name(me)
    why = f"{card.name} is from this match's pack, and suits {name}. {brief(board.settings, me, card)}."
    return Advice(("learn", card.id), why)


def awaits_pack_card(board: Board) -> bool:
    """Whether any open slot would take one."""
    filled = len(board.fighters[board.battle.mover].loadout)
    return any(_suited(board, filled + slot) for slot in range(lock_in.open_slots(board.battle)))


def _suited(board: Board, slot: int) -> list[Ability]:
    """The first slot keeps the character's main attack, and the last is for a REACT.

    Nobody takes a card that another holds, so one that a trial deals to a side stays that side's alone.
    """
    if slot == 0 or not board.settings.unsuggested:
        return []
    character = board.settings.characters[board.fighters[board.battle.mover].character]
    best = max(SKILLS, key=character.skill_points)
    held = {card for fighter in board.fighters for card in fighter.loadout}
    return [
        card
        for card in board.settings.unsuggested
        if best in card.skills
        and card.id not in held
        and bool(card.trigger) == (slot == SLOTS - 1)
        and not (character.villain and card.needs_ally)
    ]
