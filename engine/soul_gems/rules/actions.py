"""Checking an action's words against the rules, and saying what is wrong with them."""

from collections.abc import Callable

from msgspec import Struct

from engine.core.contract import IllegalAction, Words
from engine.core.words import counted, did_you_mean, quoted, whole_number
from engine.soul_gems.content.board import (
    CAMP,
    EMPTY,
    HOMES,
    KINDS,
    LETTERS,
    NAMES,
    PROMOTIONS,
    SQUARES,
    TOUCHING,
    WORD,
    armies,
    coloured,
    named,
    occupied,
    promotes,
    squares_in,
    targets,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.state import (
    BATTLE,
    COLOUR,
    END,
    KINGS,
    MAIN_1,
    MAIN_2,
    NOWHERE,
    PHASES,
    UPKEEP,
    State,
    summons_left,
)

# For each verb: how many words it takes with the verb, the last phase it is open in, and an example.
VERBS = {
    "colour": (2, COLOUR, "colour white"),
    "king": (2, KINGS, "king e1"),
    "summon": (3, UPKEEP, "summon Q h3"),
    "break": (1, UPKEEP, "break"),
    "repair": (1, UPKEEP, "repair"),
    "pass": (1, UPKEEP, "pass"),
    "move": (3, MAIN_2, "move d1 d4"),
    "steal": (2, MAIN_1, "steal d7"),
    "attack": (3, BATTLE, "attack d1 d7"),
    "convert": (1, MAIN_2, "convert"),
    "teleport": (3, END, "teleport d4 a1"),
    "end": (1, END, "end"),
}
COMPOUNDS = {
    "muster": (2, UPKEEP, "muster Qd1 Ra1"),
    "march": (2, MAIN_2, "march a4 b4"),
    "assault": (2, BATTLE, "assault h8 max=120"),
    "convert-end": (1, MAIN_2, "convert-end"),
    "break-convert-end": (1, UPKEEP, "break-convert-end"),
}
VERBS |= COMPOUNDS
COLOUR_CHOICES = ("white", "black", "black-first")
"""With the last, Black gives up seeing White's King, and so does all its set-up in one sitting."""
EITHER_POOL = ("summon", "break", "move", "attack", "teleport")
_MOST_DIGITS = 6


class Action(Struct, gc=False):
    """An action that has been checked."""

    verb: str
    phase: int
    """The phase that it takes place in."""
    cost: int = 0
    """For Soul Steal, what is paid from each pool; for an attack, the price of one try."""
    origin: int = NOWHERE
    target: int = NOWHERE
    choice: str = ""
    """The piece summoned or promoted to, or the colour chosen."""
    lp: int | None = None
    """The part of the cost that is paid in LP, where the player gave a split."""
    tries: int = 1


def check_verb(state: State, verb: str, settings: Settings) -> None:
    if verb not in VERBS:
        raise IllegalAction(f"There is no action {quoted(verb)}.{did_you_mean(verb, VERBS)}")
    phase, last = state.phase, VERBS[verb][1]
    if phase < UPKEEP and last != phase:
        first = "Choose a colour first: colour white" if phase == COLOUR else "Place your King first: king "
        raise IllegalAction(f"{first}{'' if phase == COLOUR else 'e8' if state.mover else 'e1'}.")
    if phase > last:
        if last < UPKEEP:
            raise IllegalAction("Set-up is over: the colours are chosen and the Kings are placed.")
        if verb == "pass":
            raise IllegalAction("You cannot pass: you have acted since Upkeep. End the turn instead.")
        raise IllegalAction(f"It is too late to {verb}: {PHASES[last]} is over, and this is {PHASES[phase]}.")
    if verb in state.used:
        raise IllegalAction(f"You may {verb} only once a turn.")
    if verb in ("summon", "muster", "teleport") and state.me.broken:
        raise IllegalAction(f"You cannot {verb} until your Gem is repaired.")
    if summons_left(state, settings) <= 0 and verb in ("summon", "muster"):
        limit = counted(settings.summons, "piece")
        raise IllegalAction(f"In this match you may summon only {limit} an Upkeep.")


def square_named(token: str) -> int:
    if token not in SQUARES:
        raise IllegalAction(f"{quoted(token)} is not a square; they run from a1 to h8.")
    return SQUARES[token]


def soul_named(state: State, token: str) -> str:
    """The piece that a summon names, in the mover's colour."""
    if len(token) != 1 or token not in KINDS:
        raise IllegalAction(f"{quoted(token)} is not a piece to summon; choose P, N, B, R or Q.")
    if token not in state.me.souls:
        raise IllegalAction(f"You have no {WORD[token]} of your own in your Gem.")
    piece = coloured(token, state.mover)
    _check_home(piece, occupied(state.board))
    return piece


def actor_named(state: State, verb: str, token: str) -> int:
    """The square of a piece of the mover's that is free to move, attack or teleport."""
    origin = square_named(token)
    piece = state.board[origin]
    if piece not in LETTERS[state.mover]:
        raise IllegalAction(f"You have no piece on {token}.")
    if state.resisted >> origin & 1:
        reason = f"resisted your Soul Steal, and cannot {verb} this turn"
    elif verb == "attack" and state.spent >> origin & 1:
        reason = "has had its attack this turn"
    elif (state.waiting if verb == "attack" else state.resting) >> origin & 1:
        reason = f"is new, and cannot {verb} yet"
    elif verb == "move" and state.phase == MAIN_2 and state.moved >> origin & 1:
        reason = "has already moved in Main 2"
    elif verb == "teleport" and state.phase == END and state.moved >> origin & 1:
        reason = "has already teleported this turn"
    else:
        if verb == "teleport":
            if piece in "Kk":
                raise IllegalAction("The King cannot teleport.")
            _check_home(piece, occupied(state.board) ^ 1 << origin)
        return origin
    raise IllegalAction(f"Your {named(state.board, origin)} {reason}.")


def move_phase(state: State, origin: int) -> int:
    """A piece that has had its Main 1 move can only be making its Main 2 move (SG9)."""
    return MAIN_2 if state.phase > MAIN_1 or state.moved >> origin & 1 else MAIN_1


def is_unfinished(state: State, words: Words) -> bool:
    """Whether words that start with a known verb need more."""
    if len(words) == 3 and words[0] == "move" and words[1] in SQUARES and words[2] in SQUARES:
        return promotes(state.board[SQUARES[words[1]]], SQUARES[words[2]])
    return len(words) < VERBS[words[0]][0]


def read_action(state: State, words: Words, settings: Settings) -> Action:
    """Check words that passed `check_verb` and are not unfinished."""
    verb = words[0]
    action = _READERS[verb](state, words, settings)
    extras = words[VERBS[verb][0] + (verb == "move" and action.choice != "") :]
    if not extras:
        return action
    budget = None
    if verb == "attack" and extras[0].startswith("max="):
        if not settings.repeats:
            raise IllegalAction("In this match each piece attacks once a turn, so leave out max=.")
        budget, extras = number_in(extras[0]), extras[1:]
    if extras and extras[0].startswith("lp="):
        if verb not in EITHER_POOL:
            raise IllegalAction(f"There is no cost to split when you {verb}, so leave out lp=.")
        action.lp, extras = _split(state, action.cost, number_in(extras[0])), extras[1:]
    if extras:
        raise IllegalAction(f"{quoted(extras[0])} does not belong here. For example: {VERBS[verb][2]}.")
    if budget is not None:
        action.tries = _tries(state, action, budget)
    return action


def number_in(token: str) -> int:
    name, _, digits = token.partition("=")
    number = whole_number(digits, _MOST_DIGITS)
    if number is None:
        meaning = "the most to spend, as in max=48" if name == "max" else "the part to pay in LP, as in lp=5"
        raise IllegalAction(f"Give {meaning}: a whole number of up to {_MOST_DIGITS} digits.")
    return number


def _split(state: State, cost: int, lp: int) -> int:
    me = state.me
    if lp > cost:
        raise IllegalAction(f"It costs only {cost}, so you cannot pay {lp} in LP.")
    if lp > me.lp or cost - lp > me.sp:
        raise IllegalAction(f"That is {costs.price(cost - lp, lp)}; you have {me.sp} SP and {me.lp} LP.")
    return lp


def _tries(state: State, action: Action, budget: int) -> int:
    if budget < action.cost:
        raise IllegalAction(f"One attack costs {action.cost}, which is more than max={budget}.")
    purses = [(budget, action.cost), (state.funds, action.cost)]
    if action.lp is not None:
        purses += [(state.me.lp, action.lp), (state.me.sp, action.cost - action.lp)]
    return min(purse // each for purse, each in purses if each)


def _check_home(piece: str, taken: int) -> None:
    if not HOMES[piece] & ~taken:
        homes = " and ".join(NAMES[home] for home in squares_in(HOMES[piece]))
        homes = "all eight are" if piece in "Pp" else f"{homes} {'is' if piece in 'Qq' else 'are'}"
        raise IllegalAction(f"A {WORD[piece]} needs a vacant starting square, and {homes} occupied.")


def _camp_square(state: State, token: str) -> int:
    square = square_named(token)
    if not CAMP[state.mover] >> square & 1:
        raise IllegalAction(f"{token} is outside your camp, ranks {'5 to 8' if state.mover else '1 to 4'}.")
    if state.board[square] != EMPTY:
        raise IllegalAction(f"There is already a {named(state.board, square)}.")
    return square


def _too_dear(state: State, what: str, cost: int) -> IllegalAction:
    return IllegalAction(f"{what} costs {cost}; you have {state.funds}.")


def _colour(state: State, words: Words, settings: Settings) -> Action:
    if words[1] not in COLOUR_CHOICES:
        raise IllegalAction(f"Choose white or black, not {quoted(words[1])}.")
    return Action("colour", COLOUR, choice=words[1])


def _king(state: State, words: Words, settings: Settings) -> Action:
    return Action("king", KINGS, target=_camp_square(state, words[1]))


def _summon(state: State, words: Words, settings: Settings) -> Action:
    piece = soul_named(state, words[1])
    target = _camp_square(state, words[2])
    cost = costs.summon_costs(piece, occupied(state.board), settings)[target]
    if cost > state.funds:
        raise _too_dear(state, f"A {WORD[piece]} on {words[2]}", cost)
    return Action("summon", UPKEEP, cost, NOWHERE, target, words[1])


def _break(state: State, words: Words, settings: Settings) -> Action:
    if state.foe.broken:
        raise IllegalAction("Their Gem is already broken.")
    cost = costs.break_cost(state, settings)
    if cost > state.funds:
        raise _too_dear(state, "A strike at their Gem", cost)
    return Action("break", UPKEEP, cost)


def _repair(state: State, words: Words, settings: Settings) -> Action:
    if not state.me.broken:
        raise IllegalAction("Your Gem is whole, so there is nothing to repair.")
    cost = settings.numbers.repair_price
    if state.me.lp < cost:
        raise IllegalAction(f"A repair costs {cost} LP; you have {state.me.lp} LP.")
    return Action("repair", UPKEEP, cost, lp=cost)


def move_cost(state: State, origin: int, target: int, settings: Settings) -> int:
    board = state.board
    if board[target] != EMPTY:
        raise IllegalAction(f"There is a {named(board, target)}, and moving never captures.")
    cost = moves(board[origin], origin, occupied(board), settings).get(target)
    if cost is None:
        raise IllegalAction(f"Your {named(board, origin)} cannot reach {NAMES[target]}.")
    if cost > state.funds:
        raise _too_dear(state, f"Moving the {WORD[board[origin]]} to {NAMES[target]}", cost)
    return cost


def _move(state: State, words: Words, settings: Settings) -> Action:
    origin, target = actor_named(state, "move", words[1]), square_named(words[2])
    action = Action(
        "move", move_phase(state, origin), move_cost(state, origin, target, settings), origin, target
    )
    if promotes(state.board[origin], target):
        if len(words[3]) != 1 or words[3] not in PROMOTIONS:
            raise IllegalAction(f"A pawn becomes Q, R, B or N, not {quoted(words[3])}.")
        action.choice = words[3]
    return action


def _steal(state: State, words: Words, settings: Settings) -> Action:
    target, board, me = square_named(words[1]), state.board, state.me
    mine = armies(board)[state.mover]
    if board[target] == EMPTY:
        raise IllegalAction(f"There is no piece on {words[1]}.")
    if board[target] in "Kk":
        raise IllegalAction("A King's soul cannot be stolen.")
    if state.resisted >> target & 1:
        raise IllegalAction(f"The {named(board, target)} has already resisted a Soul Steal this turn.")
    if mine >> target & 1 and not TOUCHING[target] >> board.index(LETTERS[state.mover][0]) & 1:
        raise IllegalAction("To steal back a piece of your own, it must touch your King.")
    if not TOUCHING[target] & mine:
        raise IllegalAction(f"None of your pieces touches the {named(board, target)}.")
    if not TOUCHING[target] & mine & ~state.waiting:
        raise IllegalAction("A new piece cannot help a Soul Steal yet.")
    each = costs.steal_terms(state, target, settings)[0]
    if each > min(me.lp, me.sp):
        has = f"you have {me.sp} SP and {me.lp} LP"
        raise IllegalAction(f"That Soul Steal costs {costs.price(each, each)}; {has}.")
    return Action("steal", MAIN_1, each, NOWHERE, target)


def check_unshielded(state: State, target: int) -> None:
    if state.resisted >> target & 1:
        raise IllegalAction(
            f"The {named(state.board, target)} resisted your Soul Steal, and is safe this turn."
        )


def check_line(board: str, origin: int, target: int, passant: int) -> None:
    if not targets(board[origin], origin, 1 << target, occupied(board), passant):
        raise IllegalAction(f"Your {named(board, origin)} could not capture on {NAMES[target]} in chess.")


def _attack(state: State, words: Words, settings: Settings) -> Action:
    origin, target, board = actor_named(state, "attack", words[1]), square_named(words[2]), state.board
    if board[target] not in LETTERS[1 - state.mover]:
        raise IllegalAction(f"There is no enemy piece on {words[2]}.")
    check_unshielded(state, target)
    check_line(board, origin, target, state.passant)
    cost = costs.attack_cost(board[origin], origin, target, settings)
    if cost > state.funds:
        raise _too_dear(state, "That attack", cost)
    return Action("attack", BATTLE, cost, origin, target)


def _convert(state: State, words: Words, settings: Settings) -> Action:
    cost = settings.numbers.convert_price
    if state.me.sp < cost:
        raise IllegalAction(f"Converting costs {cost} SP; you have {state.me.sp} SP.")
    return Action("convert", MAIN_2, cost)


def _teleport(state: State, words: Words, settings: Settings) -> Action:
    origin, target = actor_named(state, "teleport", words[1]), _camp_square(state, words[2])
    piece = state.board[origin]
    cost = costs.summon_costs(piece, occupied(state.board) ^ 1 << origin, settings)[target]
    if cost > state.funds:
        raise _too_dear(state, f"A {WORD[piece]} on {words[2]}", cost)
    return Action("teleport", END, cost, origin, target)


def _hand_over(state: State, words: Words, settings: Settings) -> Action:
    return Action(words[0], END)


_READERS: dict[str, Callable[[State, Words, Settings], Action]] = {
    "colour": _colour,
    "king": _king,
    "summon": _summon,
    "break": _break,
    "repair": _repair,
    "pass": _hand_over,
    "move": _move,
    "steal": _steal,
    "attack": _attack,
    "convert": _convert,
    "teleport": _teleport,
    "end": _hand_over,
}
