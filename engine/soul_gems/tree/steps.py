"""The tree of choices below its root."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from engine.core.contract import IllegalAction, Option, Step, Words
from engine.soul_gems.content.board import (
    CAMP,
    HOMES,
    LETTERS,
    NAMES,
    PROMOTIONS,
    SIGHT,
    WORD,
    named,
    occupied,
    promotes,
    squares_in,
)
from engine.soul_gems.content.odds import chance
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import actions, available, costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.search.offer import USEFUL_ODDS
from engine.soul_gems.rules.state import MAIN_1, State, under_truce
from engine.soul_gems.tree import compound_steps
from engine.soul_gems.tree.root import SPLIT, root

_USUAL_KINGS = ("a1", "e1", "h1", "a8", "e8", "h8")
_ACROSS_CAMP = 10
"""The most files and ranks between two of its squares."""
_LABELS = {piece: tuple(f"{word.title()} {name}" for name in NAMES) for piece, word in WORD.items()}
_FEW_SQUARES = 14
_UNGROUPED = ("",) * 64
_BY_RANK = tuple(f"Ranks {square // 16 * 2 + 1}–{square // 16 * 2 + 2}" for square in range(64))
_BY_JUMPS = ("", "", "2 jumps", "3 jumps or more")


def choices(state: State, words: Words, settings: Settings) -> Step:
    if not words:
        return root(state, settings)
    actions.check_verb(state, words[0], settings)
    if words[0] in compound_steps.STEPS:
        return compound_steps.STEPS[words[0]](state, words, settings)
    if not actions.is_unfinished(state, words):
        return _whole(state, words, settings)
    return _STEPS[words[0], len(words)](state, words, settings)


def _step(
    options: list[Option], title: str, otherwise: str, state: State, refine: bool = False, more: str = ""
) -> Step:
    me = state.me
    if not options:
        raise IllegalAction(f"{otherwise} You have {me.sp} SP and {me.lp} LP.")
    switch = SPLIT if refine and me.lp and me.sp else ""
    return Step(tuple(options), prompt=f"{title}\n{more}".rstrip(), refine=switch, title=title)


def _colours(state: State, words: Words, settings: Settings) -> Step:
    truce = ", but cannot fight until turn 4" if settings.truce else ""
    options = (
        Option("white", "White", final=True),
        Option("black", "Black", final=True),
        Option("black-first", "Black, and place my King now", final=True),
    )
    return Step(options, prompt=f"Which colour? White plays first{truce}.", title="Which colour?")


def _king_squares(state: State, words: Words, settings: Settings) -> Step:
    options = (
        Option(name, name, final=True, group="" if name in _USUAL_KINGS else _BY_RANK[square])
        for square in squares_in(CAMP[state.mover])
        for name in (NAMES[square],)
    )
    prompt = "Where does your King stand?\nA corner is the easiest to shelter."
    return Step(tuple(options), prompt=prompt, title="Place your King where?")


def _souls(state: State, words: Words, settings: Settings) -> Step:
    me, options = state.me, []
    for kind in available.summonable(state, settings):
        least = costs.least_summon(kind, settings)
        options.append(_soul(kind, me.souls.count(kind), least, min(me.sp, least)))
    return _step(options, "Summon which piece?", "No piece in your Gem can be summoned now.", state)


@lru_cache(maxsize=1024)
def _soul(kind: str, count: int, least: int, sp: int) -> Option:
    name = WORD[kind].title() + (f" ×{count}" if count > 1 else "")
    return Option(kind, name, price=f"from {costs.usual_price(least, sp)}")


def _camp_options(state: State, piece: str, lifted: int, settings: Settings) -> list[Option]:
    taken, funds = occupied(state.board), state.funds
    dearest = costs.least_summon(piece, settings) + _ACROSS_CAMP
    listed = _camp(piece, HOMES[piece] & ~(taken ^ lifted), min(state.me.sp, dearest), settings)
    return [option for square, cost, option in listed if cost <= funds and not taken >> square & 1]


@lru_cache(maxsize=512)
def _camp(piece: str, vacant: int, sp: int, settings: Settings) -> tuple[tuple[int, int, Option], ...]:
    """The starting squares are offered on their own, and the rest by rank."""
    places = costs.summon_costs(piece, ~vacant, settings).items()
    groups = {square: "" if vacant >> square & 1 else _BY_RANK[square] for square, _ in places}
    return tuple(
        (*place, option) for place, option in zip(places, _square_options(places, sp, groups), strict=True)
    )


def _square_options(
    places: Iterable[tuple[int, int]], sp: int, groups: Sequence[str] | Mapping[int, str]
) -> list[Option]:
    return [_square(square, cost, cost if cost < sp else sp, groups[square]) for square, cost in places]


@lru_cache(maxsize=8192)
def _square(square: int, cost: int, sp: int, group: str) -> Option:
    return Option(NAMES[square], NAMES[square], cost, None, costs.price(sp, cost - sp), True, group=group)


def _summon_squares(state: State, words: Words, settings: Settings) -> Step:
    piece = actions.soul_named(state, words[1])
    more = f"It cannot {'act' if settings.rests else 'fight'} until your next turn." if settings.waits else ""
    if under_truce(state.turn + 2, settings):
        more = "White's pieces cannot fight until turn 4."
    otherwise = f"A {WORD[piece]} costs at least {costs.least_summon(piece, settings)}."
    return _step(
        _camp_options(state, piece, 0, settings),
        f"Summon the {WORD[piece]} where?",
        otherwise,
        state,
        True,
        more,
    )


def _movers(state: State, words: Words, settings: Settings) -> Step:
    board, again = state.board, state.moved if state.phase == MAIN_1 else 0
    origins = list(available.movers(state, settings))
    options = [Option(NAMES[s], _LABELS[board[s]][s]) for s in origins if not again >> s & 1]
    options += [Option(NAMES[s], f"{_LABELS[board[s]][s]} again") for s in origins if again >> s & 1]
    return _step(options, "Move which piece?", "None of your pieces can move now.", state)


def _destinations(state: State, words: Words, settings: Settings) -> Step:
    origin = actions.actor_named(state, "move", words[1])
    piece = state.board[origin]
    places = sorted(moves(piece, origin, occupied(state.board), settings, state.funds).items())
    groups: Sequence[str] | Mapping[int, str] = _UNGROUPED
    if piece in "Nn":
        groups = {square: _BY_JUMPS[min(3, cost // settings.numbers.jump_price)] for square, cost in places}
    elif piece in "Qq" and len(places) > _FEW_SQUARES:
        groups = {
            square: "Straight" if SIGHT["R"][origin] >> square & 1 else "Diagonal" for square, _ in places
        }
    options = _square_options(places, state.me.sp, groups)
    if places and promotes(piece, places[0][0]):
        options = [replace(options[0], label=f"{options[0].label}, promoting", final=False)]
    name = named(state.board, origin)
    return _step(options, f"Move the {name} where?", f"Your {name} has no move you can pay for.", state, True)


def _promotions(state: State, words: Words, settings: Settings) -> Step:
    origin = actions.actor_named(state, "move", words[1])
    cost = actions.move_cost(state, origin, actions.square_named(words[2]), settings)
    price = costs.usual_price(cost, state.me.sp)
    options = [Option(kind, WORD[kind].title(), cost, None, price, True) for kind in PROMOTIONS]
    return _step(options, "What does the pawn become?", "", state, True)


def _victims(state: State, words: Words, settings: Settings) -> Step:
    options = []
    for target in available.stealable(state, settings):
        piece, (each, threshold) = state.board[target], costs.steal_terms(state, target, settings)
        label = _LABELS[piece][target]
        if piece in LETTERS[state.mover]:
            label = f"Own {label.lower()}"
        price, odds = costs.price(each, each), chance(threshold)
        options.append(Option(NAMES[target], label, 2 * each, odds, price, True))
    more = "If it fails, an enemy is safe this turn, and a piece of yours is frozen."
    otherwise = "A Soul Steal takes both SP and LP, and an enemy that you touch or a piece beside your King."
    return _step(options, "Steal which soul?", otherwise, state, more=more)


def _attackers(state: State, words: Words, settings: Settings) -> Step:
    options = [Option(NAMES[s], _LABELS[state.board[s]][s]) for s in available.attackers(state, settings)]
    return _step(options, "Attack with which piece?", "None of your pieces can attack now.", state)


def _targets(state: State, words: Words, settings: Settings) -> Step:
    origin = actions.actor_named(state, "attack", words[1])
    piece, options = state.board[origin], []
    for target, cost in available.attacks_from(state, origin, settings):
        victim = state.board[target]
        odds = costs.attack_odds(piece, victim, settings)
        # Where trying again is possible, the tap leads on to the choice between one try and several.
        final = not settings.repeats or 2 * cost > state.funds or odds == 1
        price = costs.usual_price(cost, state.me.sp)
        options.append(Option(NAMES[target], _LABELS[victim][target], cost, odds, price, final))
    name = named(state.board, origin)
    more = f"The {name} deals {settings.value[piece]} on a hit."
    return _step(options, "Attack what?", f"Your {name} has no attack you can pay for.", state, True, more)


def _teleporters(state: State, words: Words, settings: Settings) -> Step:
    options = [Option(NAMES[s], _LABELS[state.board[s]][s]) for s in available.teleporters(state, settings)]
    return _step(options, "Teleport which piece?", "None of your pieces can teleport now.", state)


def _teleport_squares(state: State, words: Words, settings: Settings) -> Step:
    origin = actions.actor_named(state, "teleport", words[1])
    options = _camp_options(state, state.board[origin], 1 << origin, settings)
    name = named(state.board, origin)
    otherwise = f"Your {name} has no teleport you can pay for."
    return _step(options, f"Teleport the {name} where?", otherwise, state, True)


def _whole(state: State, words: Words, settings: Settings) -> Step:
    """The step of a legal action: the button that plays it, and other ways to pay for it."""
    action = actions.read_action(state, words, settings)
    if action.verb not in actions.EITHER_POOL:
        listed = choices(state, words[:-1], settings).options
        commit = next(option for option in listed if option.token == words[-1])
        return Step((), True, "", replace(commit, token=""))
    total = action.cost * action.tries
    label, odds, prompt, options = action.verb.title(), None, "How much of it do you pay in LP?", []
    if action.verb == "attack":
        piece, victim = state.board[action.origin], state.board[action.target]
        odds = costs.attack_odds(piece, victim, settings, action.tries)
        label = "Attack once" if action.tries == 1 else f"Up to {action.tries} tries"
        if len(words) == 3 and settings.repeats:
            options = _budgets(state, action, settings)
        if options:
            prompt = (
                f"{_stakes(state, action, settings)}\nIt stops at a hit, and you pay only for the tries made."
            )
    if action.lp is None and action.tries == 1:
        options += _splits(state, total, odds, SPLIT if options else "")
    lp = max(0, total - state.me.sp) if action.lp is None else action.lp * action.tries
    commit = Option("", label, total, odds, costs.price(total - lp, lp), True)
    return Step(tuple(options), True, prompt if options else "", commit, title="Pay how?")


def _stakes(state: State, action: actions.Action, settings: Settings) -> str:
    damage, victim = settings.value[state.board[action.origin]], named(state.board, action.target)
    left = settings.health[state.board[action.target]] - state.damage_on(action.target)
    if damage >= left:
        return f"A hit captures the {victim}."
    return f"A hit deals {damage} of the {left} damage that would capture the {victim}."


def _budgets(state: State, action: actions.Action, settings: Settings) -> list[Option]:
    piece, victim = state.board[action.origin], state.board[action.target]
    most = state.funds // action.cost
    wanted = _useful_tries(settings.hit[piece][victim])
    # What SP alone can pay for is worth offering too, since the next try would dip into LP.
    counts = {*wanted, most, state.me.sp // action.cost}
    return [
        Option(
            f"max={tries * action.cost}",
            f"Up to {tries} tries",
            tries * action.cost,
            costs.attack_odds(piece, victim, settings, tries),
            costs.usual_price(tries * action.cost, state.me.sp),
            True,
        )
        for tries in sorted(counts)
        if 1 < tries <= min(most, wanted[-1])
    ]


@lru_cache(maxsize=128)
def _useful_tries(hit: float) -> tuple[int, ...]:
    """How many tries reach each of the useful odds."""
    miss = 1 - hit
    return tuple(next(n for n in range(1, 1000) if 1 - miss**n >= odds) for odds in USEFUL_ODDS)


def _splits(state: State, cost: int, odds: Fraction | None, group: str) -> list[Option]:
    least, most = max(0, cost - state.me.sp), min(cost, state.me.lp)
    amounts = sorted({least + (most - least) * quarter // 4 for quarter in (1, 2, 3, 4)} - {least})
    return [
        Option(f"lp={lp}", f"Pay {lp} of it in LP", cost, odds, costs.price(cost - lp, lp), True, group=group)
        for lp in amounts
    ]


_STEPS: dict[tuple[str, int], Callable[[State, Words, Settings], Step]] = {
    ("colour", 1): _colours,
    ("king", 1): _king_squares,
    ("summon", 1): _souls,
    ("summon", 2): _summon_squares,
    ("move", 1): _movers,
    ("move", 2): _destinations,
    ("move", 3): _promotions,
    ("steal", 1): _victims,
    ("attack", 1): _attackers,
    ("attack", 2): _targets,
    ("teleport", 1): _teleporters,
    ("teleport", 2): _teleport_squares,
}
