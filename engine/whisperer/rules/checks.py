"""Reading an action's tokens as an action, or refusing them with the reason."""

from engine.core.contract import IllegalAction, UnfinishedAction, Words
from engine.core.words import counted, did_you_mean, listed, quoted
from engine.whisperer.content.cards import RUSH, Ability, Card
from engine.whisperer.rules.actions import Action, Aim, Attack, Charge, End, Play, Raid, Use
from engine.whisperer.rules.field import PLAYER, Field, Offering
from engine.whisperer.rules.souls import Soul
from engine.whisperer.rules.state import MAX_ATTACKS, MAX_SOULS, UNAIMED

MAX_OFFERED = 8
"""Once a cost is covered, no more souls than this may be given up for it."""

NO_ATTACKERS = "None of your souls can attack now."

_CONDITIONS = {
    "high-tide": "High-Tide needs {} to have been drawn this turn, with no card played since.",
    "sequence": "Sequence needs you to have played a card this turn before {}.",
}


def read_action(field: Field, words: Words) -> Action:
    check_verb(field, words[0])
    verb, rest = words[0], words[1:]
    if verb == "end":
        nothing_more(rest)
        return End()
    if not rest:
        raise UnfinishedAction
    if verb == "play":
        return _read_whole_play(field, rest)
    if verb == "attack":
        return _read_attack(field, rest)
    if verb == "charge":
        return _read_charge(field, rest)
    if verb == "use":
        use = read_use(field, rest[0])
        card = field.cards[use.constant.card]
        target, rest = read_target(field, card, card.triggers["once-a-turn"], rest[1:])
        nothing_more(rest)
        return Use(use.constant, target)
    entry, ability = field.waiting()
    target, rest = read_target(field, field.cards[entry.card], ability, rest, entry.source)
    nothing_more(rest)
    return Aim(target)


def check_verb(field: Field, verb: str) -> None:
    if field.state.stack:
        if verb != "aim":
            raise IllegalAction(f"First aim {field.cards[field.waiting()[0].card].name}, with: aim TARGET.")
    elif verb == "aim":
        raise IllegalAction("Nothing is waiting to be aimed.")
    elif verb not in ("play", "attack", "charge", "use", "end"):
        raise IllegalAction(f"You cannot {quoted(verb)} now. You can play, attack, use or end.")


def nothing_more(rest: Words) -> None:
    if rest:
        raise IllegalAction(f"The action is complete without {quoted(' '.join(rest))}.")


def read_play(field: Field, token: str) -> Play:
    """The card and its price."""
    held, colon, keyword = token.partition(":")
    if held not in field.side.hand:
        name = field.cards[held].name if held in field.cards else quoted(held)
        hint = (
            "" if held in field.cards else did_you_mean(held, (field.cards[c].name for c in field.side.hand))
        )
        raise IllegalAction(f"You have no {name} in your hand.{hint}")
    card = field.cards[held]
    play, (own_keyword, cheaper) = Play(card, bool(colon)), card.bargain
    if colon and (keyword != own_keyword or not keyword):
        raise IllegalAction(f"{card.name} has no {quoted(keyword)} price.")
    if colon and not field.bargain_applies(card):
        raise IllegalAction(_CONDITIONS[keyword].format(card.name))
    have = field.side.available[card.pool]
    if have < play.price:
        hint = f" Add “{own_keyword}” to pay {cheaper}." if field.prices(card) else ""
        raise IllegalAction(f"{card.name} costs {play.price} {card.element.title()}; you have {have}.{hint}")
    if obstacle := field.obstacle(card):
        raise IllegalAction(obstacle)
    return play


def _read_whole_play(field: Field, words: Words) -> Play:
    play = read_play(field, words[0])
    card = play.card
    target, rest = read_target(field, card, card.on_play, words[1:])
    offered = read_offerings(field, card, rest)
    if shortfall := offering_shortfall(field, card, offered):
        raise IllegalAction(shortfall)
    return Play(card, play.bargain, target, offered)


def read_target(
    field: Field, card: Card, ability: Ability | None, words: Words, source: int = 0
) -> tuple[int, Words]:
    """The target that the words begin with, if the ability can have one, and the words after it."""
    legal = field.aims(ability, source)
    if ability is None or not legal:
        return UNAIMED, words
    if not words:
        raise UnfinishedAction
    tokens = field.target_tokens(legal)
    if words[0] not in tokens:
        choices = listed([_as_typed(field, token) for token in tokens], "or")
        raise IllegalAction(
            f"{card.name} is aimed at {aim_text(ability)}: {choices}, not {quoted(words[0])}."
        )
    return tokens[words[0]], words[1:]


def _as_typed(field: Field, target: str) -> str:
    return (
        target.upper() if target[-1].isdigit() else target if target == PLAYER else field.cards[target].name
    )


def read_offerings(field: Field, card: Card, words: Words) -> tuple[Offering, ...]:
    if not card.takes_souls:
        nothing_more(words)
        return ()
    left = field.offerings(card)
    offered: tuple[Offering, ...] = ()
    for token in words:
        if token not in left:
            where = "in your graveyard or on your battlefield" if card.recursion else "on your battlefield"
            raise IllegalAction(f"There is no soul {quoted(token)} left to give up {where}.")
        if len(offered) >= MAX_OFFERED and not offering_shortfall(field, card, offered):
            raise IllegalAction(f"The first {len(offered)} of those souls already pay for {card.name}.")
        offered += (left.pop(token),)
    return offered


def offering_shortfall(field: Field, card: Card, offered: tuple[Offering, ...]) -> str:
    """Why these souls do not yet pay for the card; "" if they do, or if it asks for none."""
    if not card.takes_souls:
        return ""
    worth = sum(each.card.cost for each in offered)
    if worth < card.cost:
        return f"{card.name} needs souls that cost {card.cost} in all; you have picked {worth}."
    if card.kind == "soul" and len(field.own) >= MAX_SOULS and not any(each.piece for each in offered):
        return f"Your battlefield holds {MAX_SOULS} souls, so one of them must make room for {card.name}."
    return ""


def read_use(field: Field, token: str) -> Use:
    if constant := field.usable().get(token):
        return Use(constant)
    copies = [piece for piece in field.constants(field.seat) if piece.card == token]
    if not copies:
        raise IllegalAction(f"You have no constant {quoted(token)} on your battlefield.")
    card = field.cards[token]
    if "once-a-turn" not in card.triggers:
        raise IllegalAction(f"{card.name} works by itself, and is never used.")
    if all(piece.used for piece in copies):
        raise IllegalAction(f"{card.name} has already been used this turn.")
    raise IllegalAction(f"{card.name} has nothing to be aimed at.")


def read_attacker(field: Field, token: str) -> Soul:
    soul = _marked(field.own, token)
    if soul is None:
        raise IllegalAction(f"You have no soul {quoted(token)} on your battlefield.")
    if soul.in_stasis:
        raise IllegalAction(f"{soul.title} is in Stasis, and makes no attacks.")
    if field.state.attacks >= MAX_ATTACKS:
        raise IllegalAction(f"You have made {MAX_ATTACKS} attacks, which is the most in one turn.")
    if soul.piece.used >= soul.card.flurry:
        raise IllegalAction(f"{soul.title} has no attack left this turn.")
    if not field.defenders() and not field.reaches_player(soul):
        raise IllegalAction(
            f"{soul.title} arrived this turn, so it may attack only souls, and there are none."
        )
    return soul


def _read_attack(field: Field, words: Words) -> Attack | Raid:
    if words[0] == "all":
        return _read_raid(field, words[1:])
    soul = read_attacker(field, words[0])
    if len(words) < 2:
        raise UnfinishedAction
    nothing_more(words[2:])
    if words[1] == PLAYER:
        if field.reaches_player(soul):
            return Attack(soul)
        if soul.piece.arrived == field.state.turn and not soul.traits & RUSH:
            raise IllegalAction(f"{soul.title} arrived this turn, so it may attack only souls.")
        raise IllegalAction(
            f"The player is shielded by {listed([each.title for each in field.defenders()])}."
        )
    return Attack(soul, read_defender(field, words[1]))


def _read_raid(field: Field, rest: Words) -> Raid:
    nothing_more(rest)
    if not field.raiders():
        raise IllegalAction("None of your souls can attack the player now.")
    return Raid()


def _read_charge(field: Field, words: Words) -> Charge | Raid:
    if words[0] == PLAYER:
        return _read_raid(field, words[1:])
    defender, team = read_defender(field, words[0]), read_team(field, words[1:])
    if not team and sum(soul.attacks_left for soul in field.attackers()) > 1:
        raise UnfinishedAction
    return Charge(defender, team or (field.attackers()[0],))


def read_defender(field: Field, token: str) -> Soul:
    defender = _marked(field.enemies, token)
    if defender is None:
        raise IllegalAction(f"There is no enemy soul {quoted(token)}.")
    if defender.in_stasis:
        raise IllegalAction(f"{defender.title} is in Stasis, and cannot be attacked.")
    return defender


def read_team(field: Field, words: Words) -> tuple[Soul, ...]:
    """The attackers, in order. A token may join several with plus signs."""
    team = tuple(read_attacker(field, mark) for token in words for mark in token.split("+"))
    for soul in team:
        if team.count(soul) > soul.attacks_left:
            raise IllegalAction(
                f"{soul.title} has only {counted(soul.attacks_left, 'attack')} left this turn."
            )
    if not field.attackers():
        raise IllegalAction(NO_ATTACKERS)
    return team


def _marked(souls: list[Soul], token: str) -> Soul | None:
    for soul in souls:
        if soul.piece.mark == token:
            return soul
    return None


def aim_text(ability: Ability) -> str:
    element = f"{ability.element.title()} " if ability.element else ""
    limit = "" if ability.max_cost is None else f" of cost {ability.max_cost} or less"
    if ability.aim == "own-soul":
        return f"one of your {element}souls{limit}"
    return {"enemy": "any enemy", "enemy-constant": "an enemy constant"}.get(
        ability.aim, f"an enemy {element}soul{limit}"
    )
