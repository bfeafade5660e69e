"""The choices worth a computer player's thought, and how it explains them."""

from random import Random

from engine.core.game import Advice
from engine.core.words import listed
from engine.whisperer.cards import Card, Content
from engine.whisperer.effects.moves import Aim, Attack, Charge, Move, Play, Raid, Use
from engine.whisperer.field import Field, Offering, numbered
from engine.whisperer.players.evaluation import soul_worth
from engine.whisperer.setup import needs_deck
from engine.whisperer.state import MAX_SOULS, OPPONENT, UNAIMED, Table

_KEEP_UP_TO = 3
_BURIED_WORTH = 0.1


def set_up(content: Content, table: Table, rng: Random) -> Advice:
    if needs_deck(table.state, table.seat or 0):
        starter = rng.choice(content.starters)
        return Advice(("deck", starter.id), f"{starter.name} is as good a starter deck as any.")
    hand = numbered(list(table.state.sides[table.seat or 0].hand))
    dear = [token for token, card in hand.items() if content.by_id[card].cost > _KEEP_UP_TO]
    if dear:
        names = listed(dict.fromkeys(content.by_id[hand[token]].name for token in dear))
        return Advice(("mulligan", *dear), f"Replace {names}: cheap cards get your devotion growing.")
    return Advice(("keep",), "Keep this hand: its cards are all cheap enough to play early.")


def candidates(field: Field) -> list[Move]:
    """Legal moves other than ending the turn, without those that another plainly betters."""
    if field.state.stack:
        entry, ability = field.waiting()
        return [Aim(target) for target in field.aims(ability, entry.source)]
    moves: list[Move] = [*plays(field)]
    for piece in field.usable().values():
        ability = field.cards[piece.card].triggers["once-a-turn"]
        moves += [Use(piece, target) for target in field.aims(ability) or [UNAIMED]]
    defenders = field.defenders()
    for soul in field.attackers():
        moves += [Attack(soul, defender) for defender in defenders]
        if field.reaches_player(soul):
            moves.append(Attack(soul))
    return moves


def plays(field: Field) -> list[Play]:
    found = []
    for card, bargain in field.playable():
        if not bargain and not card.burst and field.bargain_applies(card):
            continue
        offered = _cheapest_offering(field, card) if card.takes_souls else ()
        found += [Play(card, bargain, target, offered) for target in field.aims(card.on_play) or [UNAIMED]]
    return found


def _cheapest_offering(field: Field, card: Card) -> tuple[Offering, ...]:
    """The souls that cover the cost at the least loss."""
    worth = {soul.piece.uid: soul_worth(soul) for soul in field.own}
    # By the cost covered, and whether there is room for the new soul.
    best: dict[tuple[int, bool], tuple[float, tuple[Offering, ...]]] = {(0, len(worth) < MAX_SOULS): (0, ())}
    for each in field.offerings(card).values():
        loss = worth[each.piece.uid] if each.piece else _BURIED_WORTH * each.card.cost
        for (covered, room), (lost, picked) in list(best.items()):
            key = (min(card.cost, covered + each.card.cost), room or each.piece is not None)
            if key not in best or lost + loss < best[key][0]:
                best[key] = (lost + loss, (*picked, each))
    return best[card.cost, True][1]


def explain(field: Field, move: Move, fatal: int) -> str:
    match move:
        case Play(card, bargain, target):
            if target != UNAIMED:
                return f"{card.name} does the most good aimed at {_name(field, target)}."
            if bargain:
                return (
                    f"{card.bargain[0].title()} gets you {card.name} for {move.price} instead of {card.cost}."
                )
            return (
                f"{card.name} is the best use of your devotion, and raises your {card.element.title()} total."
            )
        case Charge(defender, (attacker,)):
            return explain(field, Attack(attacker, defender), fatal)
        case Charge(defender, team):
            return f"{listed(soul.mark for soul in team)} together destroy {defender.title}."
        case Attack(attacker, defender) if defender:
            if defender.health - attacker.attack > fatal:
                return f"{attacker.title} wears {defender.title} down for a later blow: damage stays."
            if attacker.health - defender.attack > fatal:
                return f"{attacker.title} destroys {defender.title} and survives."
            return f"{attacker.title} for {defender.title} is a trade worth making."
        case Attack() | Raid():
            return "Attack the opponent, who is open to it and does not hit back."
        case Use(constant, target):
            aimed = f" on {_name(field, target)}" if target != UNAIMED else ""
            return f"Use {field.cards[constant.card].name}{aimed}: it is free, once a turn."
        case Aim(target):
            card = field.cards[field.waiting()[0].card]
            return f"{card.name} does the most good aimed at {_name(field, target)}."
    return "End the turn: nothing else that you can do would leave you better off."


def _name(field: Field, target: int) -> str:
    if target == OPPONENT:
        return "the opponent"
    piece = next(piece for piece in field.state.pieces if piece.uid == target)
    name = field.cards[piece.card].name
    return f"{piece.who.mark} {name}" if piece.slot else name
