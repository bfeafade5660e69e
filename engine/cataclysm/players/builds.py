"""The hard player's Lock-In: the cards and points that make the strongest character."""

from msgspec.structs import replace

from engine.cataclysm.content.schema import SLOTS, Ability
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.players.expected_damage import best_spending, pray_odds
from engine.cataclysm.rules import lock_in, stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import ENEMIES, VILLAIN, Fighter
from engine.cataclysm.text.card_text import brief
from engine.core.game import Advice

_TURNS_OF_FIGHTING = 7
_LOOK_AHEAD = 6
"""Points, since some proficiencies pay only for several together."""
_LASTING = {
    "burn": 0.7,
    "regen": 0.5,
    "slow": 0.5,
    "sap": 1.6,
    "weaken": 0.25,
    "expose": 0.25,
    "empower": 0.2,
}
_WORTH_A_SWAP = 1.04


def lock_in_advice(board: Board) -> Advice:
    settings, battle, seat = board.settings, board.battle, board.battle.mover
    me = board.fighters[seat]
    unused = [card for card in settings.cards if card not in me.loadout]
    if lock_in.open_slots(battle):
        card = settings.cards[max(unused, key=lambda new: _promise(board, (*me.loadout, new)))]
        return Advice(
            ("learn", card.id), f"{card.name} adds the most to this loadout. {brief(settings, me, card)}."
        )
    if lock_in.may_swap(battle):
        swaps = {
            (old, new): (*(each for each in me.loadout if each != old), new)
            for old in me.loadout
            for new in unused
        }
        old, new = max(swaps, key=lambda swap: _promise(board, swaps[swap]))
        if _promise(board, swaps[old, new]) > _WORTH_A_SWAP * _promise(board, me.loadout):
            return Advice(
                ("swap", old, new),
                f"{settings.cards[new].name} now does more than {settings.cards[old].name}.",
            )
    if lock_in.new_points(battle):
        name = max(
            (each for each in settings.trainable if lock_in.room(me, each)),
            key=lambda each: _gain(board, each),
        )
        return Advice(("train", name), f"{name.title()} adds the most for each point.")
    return Advice(("pray",), "Everything is locked in.")


def _promise(board: Board, loadout: tuple[str, ...]) -> float:
    """A loadout's strength a few levels on, when it will matter most."""
    seat = board.battle.mover
    me = replace(board.fighters[seat], loadout=loadout)
    skills = list(me.skills)
    skills[skills.index(max(skills))] = min(stats.CAP, max(skills) + 6)
    return _strength(board, replace(me, skills=tuple(skills)))


def _gain(board: Board, name: str) -> float:
    settings, battle = board.settings, board.battle
    me = board.fighters[battle.mover]
    # Points are kept for good, so they are judged with the slots that are still to open filled.
    me = replace(me, loadout=(*me.loadout, *lock_in.suggested_cards(settings, me))[:SLOTS])
    to_come = stats.points_at(battle.mover, 10) - sum(me.skills)
    now, counts = _strength(board, me), range(1, min(_LOOK_AHEAD, lock_in.room(me, name), to_come) + 1)
    return max(
        (_strength(board, lock_in.trained(settings, me, name, count)) - now) / count for count in counts
    )


def _strength(board: Board, me: Fighter) -> float:
    """What it does in a turn, times how long it lasts. A Hero's life is also its team's."""
    settings, seat = board.settings, board.battle.mover
    crowd = 1 + 0.3 * (len(board.standing(ENEMIES[seat])) - 1)
    abilities = [settings.cards[card] for card in me.loadout]
    best = best_spending(
        (stats.cost(settings, me, each), _card_worth(settings, me, each, crowd)) for each in abilities
    )
    walk = max(1, 3 - stats.free_steps(settings, me) // 2)
    output = sum(
        odds * (best[will] + best[max(0, will - walk)]) / 2 for will, odds in pray_odds(stats.pray_dice(seat))
    )
    life = stats.max_hp(settings, me) + stats.recovery(settings, me) * _TURNS_OF_FIGHTING * (
        1 if seat == VILLAIN else 0.6
    )
    return float((output + 1) * life)


def _card_worth(settings: Settings, me: Fighter, ability: Ability, crowd: float) -> float:
    worth = 0.0
    for effect in ability.effects:
        amount = stats.strength(me, ability, effect)
        if effect.kind == "damage":
            worth += stats.own_damage(me, ability) * stats.luck(me) + settings.special(me, "kindle")
        elif effect.kind in ("heal", "shield"):
            worth += 0.8 * amount
        elif effect.kind in ("execute", "leech"):
            worth *= 1 + amount / 200
        else:
            worth += _LASTING.get(effect.kind, 0) * amount * effect.turns
    if ability.target in ("area", "enemies"):
        worth *= crowd
    reach = ability.reach + ability.radius
    return worth * min(1.0, 0.55 + 0.07 * reach) * (0.7 if ability.trigger else 1)
