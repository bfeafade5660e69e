"""What an action would do, in words. It is found by trying it, so it cannot leave out a card in play."""

from msgspec import Struct

from engine.core.words import counted, listed
from engine.whisperer.content.cards import ELEMENTS
from engine.whisperer.rules import events as ev
from engine.whisperer.rules.actions import Action, Attack, Play, Raid
from engine.whisperer.rules.devotion import burst_drop, shifted
from engine.whisperer.rules.duel import Duel
from engine.whisperer.rules.effort import Effort
from engine.whisperer.rules.event_bases import Removal, Who
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.lookahead import face_down, outcomes
from engine.whisperer.rules.souls import standing
from engine.whisperer.rules.state import MAX_ATTACKS, MAX_HAND, MAX_TRIGGERS, Devotion

LOSES, DRAWS = "loses you the match", "draws the match"
WINS = "wins the match"
_MOST_WAYS = 48
_MOST_EFFORT = 200
_REMOVALS = {ev.Destroyed: "destroys", ev.Vanquished: "vanquishes", ev.Returned: "returns"}
_OWN_FATES = {"destroys": "falls", "vanquishes": "is vanquished", "returns": "leaves play"}
_ON_ENEMIES = ("enemies", "all-souls", "random-enemy")


class Consequences(Struct, frozen=True, gc=False):
    """Short phrases, the weightiest first."""

    costs: list[str]
    results: list[str]


def consequences(field: Field, action: Action) -> Consequences:
    """The results that are sure, and every cost that is possible."""
    if isinstance(action, Play) and _only_enters(field, action):
        return Consequences(play_costs(field, action), [])
    if isinstance(action, Attack) and _only_fights(field, action):
        return _fight(field, action)
    if isinstance(action, Raid) and _only_hits(field):
        dealt = sum(soul.attack * soul.attacks_left for soul in field.raiders())
        return Consequences([], _life_results(field, field.state.sides[1 - field.seat].life - dealt))
    return tried(field, action)


def tried(field: Field, action: Action) -> Consequences:
    """By trial, which `consequences` skips only where no card's text can have a part."""
    duels, effort, whole = [], Effort(_MOST_EFFORT), True
    for duel in outcomes(Field(field.settings, face_down(field.state)), action, effort):
        duels.append(duel)
        if len(duels) == _MOST_WAYS or (len(duels) > 1 and effort.is_spent):
            whole = False
            break
    first, *others = [_of_one(field, action, duel) for duel in duels]
    if not others:
        return first
    every = (first, *others)
    # One warning of lost life is enough: the worst.
    worst = _life_cost(field, min(duel.sides[field.seat].life for duel in duels))
    costs = [
        cost if whole and all(cost in each.costs for each in every) else f"perhaps {cost}"
        for cost in dict.fromkeys(cost for each in every for cost in each.costs)
        if cost == worst or not cost.startswith("you lose")
    ]
    costs.sort(key=lambda cost: not cost.endswith("the match"))
    results = [each for each in first.results if whole and all(each in other.results for other in others)]
    aimed = [event.card for event in duels[0].act.events if isinstance(event, ev.Aimed)]
    pending = aimed[1:] if field.state.stack else aimed
    rest = f"then you aim {field.cards[pending[0]].name}" if pending else "the rest is random"
    return Consequences(costs, [*results, rest])


def play_costs(field: Field, play: Play, total: Devotion | None = None) -> list[str]:
    """What a card costs beyond its price, whatever it is aimed at. `total` is the devotion that it leaves."""
    card, side, cards = play.card, field.side, field.cards
    costs = []
    if play.bargain and card.burst:
        drop = (
            shifted(side.total, card)[card.pool]
            - shifted(side.total, card, (), burst_drop(card.burst))[card.pool]
        )
        costs += [f"{card.element.title()} total −{drop}"] if drop else []
    others = [cards[held] for held in side.hand if held and cards[held].element != card.element]
    if others:
        total = total or shifted(side.total, card, field.shielded())
        for pool in sorted({other.pool for other in others}):
            drop = side.total[pool] - total[pool]
            priced_out = any(
                other.pool == pool and total[pool] < other.cost <= side.available[pool] for other in others
            )
            if drop > 0 and (pool == card.pool ^ 1 or priced_out):
                costs.append(f"{ELEMENTS[pool].title()} −{drop}")
    for held in side.fresh:
        if cards[held].high_tide and held != card.id and field.prices(cards[held]):
            costs.append(f"ends High-Tide for {cards[held].name}")
    return costs


def _only_enters(field: Field, play: Play) -> bool:
    drawn, side, cards = play.card.only_draws, field.side, field.cards
    if drawn is None or drawn > len(side.deck) or len(side.hand) - 1 + drawn > MAX_HAND:
        return False
    if drawn and ("you-draw" in play.card.triggers or field.state.triggers >= MAX_TRIGGERS):
        return False
    return not [piece for piece in field.state.pieces if cards[piece.card].bears_on_plays]


def _only_hits(field: Field) -> bool:
    attacks = field.state.attacks + sum(soul.attacks_left for soul in field.raiders())
    return attacks <= MAX_ATTACKS and not any("attacks" in soul.card.triggers for soul in field.own)


def _only_fights(field: Field, attack: Attack) -> bool:
    if attack.defender is None:
        return "attacks" not in attack.attacker.card.triggers
    return not (attack.attacker.card.bears_on_fights or attack.defender.card.bears_on_fights) and not any(
        field.cards[piece.card].watches_deaths for piece in field.state.pieces
    )


def _fight(field: Field, attack: Attack) -> Consequences:
    attacker, defender, fatal = attack.attacker, attack.defender, field.settings.fatal
    results = _life_results(field, field.state.sides[1 - field.seat].life - attack.spill)
    if defender is None:
        return Consequences([], results)
    theirs, mine = defender.health - attacker.attack, attacker.health - defender.attack
    if theirs <= fatal:
        results.append(f"destroys {defender.mark}")
    elif attacker.attack:
        results.append(f"{defender.mark} becomes {defender.attack}/{theirs}")
    if mine <= fatal:
        return Consequences([f"{attacker.mark} falls"], results)
    if defender.attack:
        results.append(f"{attacker.mark} becomes {attacker.attack}/{mine}")
    return Consequences([], results)


def _of_one(field: Field, action: Action, duel: Duel) -> Consequences:
    seat = field.seat
    own, foe = duel.sides[seat].life, duel.sides[1 - seat].life
    if own <= 0:
        return Consequences([LOSES if foe > 0 else DRAWS], [])
    costs = [_life_cost(field, own)] if own < field.side.life else []
    results = _life_results(field, foe)
    _souls(field, action, duel, costs, results)
    if own > field.side.life:
        results.append(f"you gain {own - field.side.life} life")
    _mishaps(field, duel, costs, results)
    if isinstance(action, Play):
        costs += [*idle_text(field, action), *play_costs(field, action, duel.sides[seat].total)]
    return Consequences(list(dict.fromkeys(costs)), results)


def _life_cost(field: Field, life: int) -> str:
    return f"you lose {field.side.life - life} life"


def _life_results(field: Field, life: int) -> list[str]:
    dealt = field.state.sides[1 - field.seat].life - life
    if life <= 0:
        return [WINS]
    if dealt < 0:
        return [f"the opponent gains {-dealt} life"]
    return [f"deals {dealt} to the opponent"] if dealt else []


def _souls(field: Field, action: Action, duel: Duel, costs: list[str], results: list[str]) -> None:
    now = {soul.piece.uid: soul for soul in standing(duel.cards, duel.pieces.values())}
    fates: dict[Who, str] = {}
    for event in duel.act.events:
        if isinstance(event, Removal):
            fates.setdefault(event.piece, _REMOVALS[type(event)])
    offered = [each.piece for each in action.offered] if isinstance(action, Play) else []
    for soul in (*field.enemies, *field.own):
        after = now.pop(soul.piece.uid, None)
        if after is None:
            if soul.piece.seat != field.seat:
                results.append(f"{fates[soul.piece.who]} {soul.mark}")
            elif soul.piece in offered:
                costs.append(f"{soul.title} leaves play")
            else:
                costs.append(f"{soul.mark} {_OWN_FATES[fates[soul.piece.who]]}")
            continue
        if after.attack != soul.attack or after.health != soul.health:
            doomed = after.health <= field.settings.fatal
            results.append(f"{soul.mark} {'will fall as it wakes' if doomed else f'becomes {after.stats}'}")
        if after.in_stasis != soul.in_stasis:
            results.append(f"{soul.mark} {'enters' if after.in_stasis else 'leaves'} Stasis")
    if isinstance(action, Play) and action.card.kind == "soul":
        entered = now.pop(field.state.entered + 1, None)
        if entered is None:
            gone = (
                fate for who, fate in fates.items() if (who.card, who.seat) == (action.card.id, field.seat)
            )
            costs.append(f"it {_OWN_FATES[next(gone)]} at once")
        elif (entered.attack, entered.health) != (action.card.attack, action.card.health):
            results.append(f"enters as {entered.stats}")
    for soul in now.values():
        results.append(
            f"{'you get' if soul.piece.seat == field.seat else 'they get'} {soul.title} {soul.stats}"
        )


def _mishaps(field: Field, duel: Duel, costs: list[str], results: list[str]) -> None:
    lost, found = 0, []
    for event in duel.act.events:
        if isinstance(event, ev.HandFull):
            lost += event.seat == field.seat
        elif isinstance(event, ev.NothingBuried):
            found.append("no such soul in the graveyard")
        elif isinstance(event, ev.NoRoom):
            found.append(f"no room for {field.cards[event.card].name}")
        elif isinstance(event, ev.ChainCut):
            found.append("its chain is cut off")
        elif isinstance(event, ev.TriggersSpent):
            found.append("nothing more triggers this turn")
        elif isinstance(event, ev.TargetGone):
            found.append(f"{field.cards[event.source].name} loses its target")
        elif isinstance(event, ev.Protected):
            found.append(f"{listed([piece.mark for piece in event.pieces])} safe in Stasis")
        elif isinstance(event, ev.Fatigued) and event.seat == field.seat:
            found.append("your deck is empty")
        elif isinstance(event, ev.Recalled) and event.seat == field.seat:
            results.append(f"takes back {field.cards[event.card].name}")
        elif (
            isinstance(event, ev.DevotionRefilled)
            and event.seat == field.seat
            and duel.sides[field.seat].available == field.side.available
        ):
            found.append("nothing to refill")
    costs += dict.fromkeys(found)
    if lost:
        costs.append(f"a full hand loses {counted(lost, 'card')}")


def idle_text(field: Field, play: Play) -> list[str]:
    """That a card's text has nothing to work on."""
    ability = play.card.on_play
    if ability is None:
        return []
    if ability.when == "introduce" and field.state.triggers >= MAX_TRIGGERS:
        return ["nothing more triggers this turn"]
    if ability.aim and not field.aims(ability):
        return ["its effect has no target"]
    idle = not field.enemies and any(effect.to in _ON_ENEMIES for effect in ability.effects)
    return ["there is no enemy soul"] if idle else []
