"""The steps of the Action phase: what Will can buy, and whom to aim at."""

from functools import lru_cache

from engine.cataclysm import obstacles, stats
from engine.cataclysm.book import Book
from engine.cataclysm.content import HOSTILE, Ability
from engine.cataclysm.field import UNAIMED, Field
from engine.cataclysm.grid import NAMES
from engine.cataclysm.reactions import standing_order
from engine.cataclysm.state import Secrets
from engine.cataclysm.tree.reacting import ORDERS
from engine.cataclysm.wording import brief, order_text, rewind_text, side_effects
from engine.contract import Option, Step

_MOVE = Option("move", "Move")
_END = Option("end", "End turn", final=True, ends_turn=True)


@lru_cache(maxsize=1024)
def _priced(token: str, label: str, cost: int, final: bool) -> Option:
    return Option(token, label, cost, None, f"{cost} Will", final)


def root(field: Field, secrets: Secrets, seat: int) -> Step:
    me, options, idle = field.fighters[seat], [], []
    ready = field.ready(me, reactions=False)
    gap = field.gap(seat) if ready else 0
    for ability, cost in ready:
        if ability.target == "self":
            if not field.hindrance(seat, ability):
                options.append(_priced(ability.id, _label(field, seat, ability), cost, True))
        elif gap > ability.reach + ability.radius and ability.target in HOSTILE:
            idle.append(f"{ability.name} ({obstacles.OUT_OF_REACH})")
        elif next(field.aims(seat, ability), None) is None:
            idle.append(f"{ability.name} ({obstacles.cause_in_brief(field, seat, ability)})")
        elif ability.target in UNAIMED:
            options.append(_priced(ability.id, _label(field, seat, ability), cost, True))
        else:
            options.append(_priced(ability.id, ability.name, cost, False))
    if field.can_move(seat):
        options.append(_MOVE)
    prompt = f"{field.name(seat)} has {me.will} Will{' and has moved' if field.so_far.moved else ''}."
    if idle:
        prompt += f"\nNot from here: {', '.join(idle)}."
    prompt += _reserve(field.book, me.character, me.loadout, stats.discount(me), me.will, secrets)
    if rewind := field.book.rewinds.get(me.character):
        prompt += f"\n{rewind_text(rewind, me)}"
    return Step((*options, _END, ORDERS), False, prompt)


def _label(field: Field, seat: int, ability: Ability) -> str:
    """An ability that needs no target is played at once, so its button says what it does."""
    me = field.fighters[seat]
    if ability.effect("echo"):
        return f"{ability.name}: next card +{field.so_far.last_damage}"
    parts = side_effects(me, ability)
    if ability.effect("damage"):
        victims = field.affected(seat, ability, me.tile, seat)
        parts.insert(
            0, " + ".join(str(field.forecast(seat, ability, victim)) for victim in victims) + " damage"
        )
    return f"{ability.name}: {', '.join(parts)}"


@lru_cache(maxsize=512)
def _reserve(
    book: Book, character: str, loadout: tuple[str, ...], discount: int, will: int, secrets: Secrets
) -> str:
    """Which reactions the unspent Will can pay for."""
    paid, unpaid, total = [], [], 0
    for ability, cost in stats.priced_kit(book, character, loadout, discount, True):
        if cost <= will:
            paid.append(
                f"{ability.name} ({cost} Will; {order_text(standing_order(secrets, ability)).lower()})"
            )
            total += cost
        else:
            unpaid.append(f"{ability.name} ({cost} Will)")
    text = (
        f"\nEnd now, and your Will pays for {(' and ' if total <= will else ' or ').join(paid)}."
        if paid
        else ""
    )
    return f"{text}\nToo little is left to react with {' or '.join(unpaid)}." if unpaid else text


def targets(field: Field, seat: int, ability: Ability) -> Step:
    me = field.fighters[seat]
    cost = stats.cost(field.book, me, ability)
    prompt = f"{ability.name}: {brief(me, ability)}."
    if ability.effect("damage") and not field.so_far.focused:
        chance = (stats.CRITICAL_DIE + 1 - stats.critical_roll(me)) * 100 // stats.CRITICAL_DIE
        prompt += f" A critical ({chance}%) adds {stats.critical_percent(me)}%."
    if ability.target == "area":
        return Step(_centres(field, seat, ability, cost), prompt=f"{prompt} Choose the centre.")
    aims, options = list(field.aims(seat, ability)), []
    for other in field.candidates(seat, ability):
        if other in aims:
            options.append(
                _priced(field.fighters[other].character, _fate(field, seat, ability, other), cost, True)
            )
        else:
            prompt += f"\n{obstacles.why_no_aim(field, seat, ability, field.occupied[other])}"
    return Step(tuple(options), prompt=prompt)


def _fate(field: Field, seat: int, ability: Ability, victim: int) -> str:
    target, damage = field.fighters[victim], field.forecast(seat, ability, victim)
    if not damage:
        return f"{field.name(victim)} ({target.hp}/{stats.max_hp(field.book, target)} HP)"
    fatal = ", fatal" if field.is_fatal(ability, victim, damage) else ""
    return f"{field.name(victim)} ({target.hp} HP): {damage} damage{fatal}"


def _centres(field: Field, seat: int, ability: Ability, cost: int) -> tuple[Option, ...]:
    """One centre for each set of victims, most victims first; centres that do the same are folded away."""
    origin, first, others = field.occupied[seat], dict[tuple[int, ...], Option](), []
    seen = [
        (enemy, f"{field.name(enemy)} {field.forecast(seat, ability, enemy) or ''}".strip())
        for enemy in field.candidates(seat, ability)
        if field.sees(origin, field.occupied[enemy])
    ]
    for tile in field.aims(seat, ability):
        caught = {
            enemy: fate for enemy, fate in seen if field.covers(ability, origin, tile, field.occupied[enemy])
        }
        label, victims = f"{NAMES[tile]}: {', '.join(caught.values())}", tuple(caught)
        if victims in first:
            others.append(Option(NAMES[tile], label, cost, None, f"{cost} Will", True, group="Other centres"))
        else:
            first[victims] = _priced(NAMES[tile], label, cost, True)
    return (*(first[victims] for victims in sorted(first, key=len, reverse=True)), *others)
