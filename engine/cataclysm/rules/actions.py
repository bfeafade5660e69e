"""Reading words as an action. The tree and the rules both ask here, so they cannot disagree."""

from collections.abc import Callable, Collection
from functools import partial

from engine.cataclysm.content.grid import BY_NAME, NAMES, around
from engine.cataclysm.content.schema import Ability
from engine.cataclysm.content.spelling import SEPARATOR
from engine.cataclysm.rules import approach, lock_in, reactions, refusals, stats, turns
from engine.cataclysm.rules.board import AIMED_AT_TILES, UNAIMED, Board
from engine.cataclysm.rules.events import OrderGiven
from engine.cataclysm.rules.mutable_board import Action, MutableBoard
from engine.cataclysm.rules.state import ENEMIES, POINTS, VILLAIN, Secrets
from engine.core.contract import IllegalAction, Words, player
from engine.core.words import counted, did_you_mean, quoted, whole_number

MAX_THRESHOLD = 999


def read(board: Board, secrets: Secrets, seat: int, words: Words) -> Action | None:
    """The action that the words name, None if they are only the start of one, or IllegalAction."""
    verb, battle = words[0], board.battle
    if verb == "orders":
        return _orders(board, seat, _at_most(words, 3))
    if battle.pending:
        return _answer(board, secrets, seat, words)
    if verb == "always":
        _check_phase(board, "lock-in")
        _at_most(words, 1)
        return _always(board, secrets, seat)
    if verb in _VERBS:
        phase, length, reader = _VERBS[verb]
        _check_phase(board, phase)
        return reader(board, seat, _at_most(words, length))
    if verb in board.settings.abilities:
        _check_phase(board, "action")
        return _cast(board, seat, words)
    if verb in ("react", "decline"):
        raise IllegalAction("There is nothing to react to.")
    known = [*_VERBS, "always", "orders", *board.settings.abilities]
    raise IllegalAction(f"{quoted(verb)} is not an action or an ability.{did_you_mean(verb, known)}")


def _check_phase(board: Board, needed: str) -> None:
    phase = board.battle.phase
    if phase == needed:
        return
    if "pick" in (phase, needed):
        raise IllegalAction(
            "Pick a character first." if phase == "pick" else "Characters are already picked."
        )
    if phase == "open":
        raise IllegalAction("Start your turn first.")
    if needed == "open":
        raise IllegalAction("Your turn has already started.")
    raise IllegalAction(
        "Finish Lock-In and Pray first." if phase == "lock-in" else "Lock-In ended when you prayed."
    )


def _at_most(words: Words, length: int) -> Words:
    """The words after the verb."""
    if len(words) > length:
        raise IllegalAction(
            f"Nothing follows {quoted(' '.join(words[:length]))}, so leave out {quoted(words[length])}."
        )
    return words[1:]


def _known(word: str, names: Collection[str], noun: str) -> str:
    if word not in names:
        raise IllegalAction(f"{quoted(word)} is not {noun}.{did_you_mean(word, names)}")
    return word


def _tile(word: str) -> int:
    if word not in BY_NAME:
        raise IllegalAction(f"{quoted(word)} is not a tile; they run from a1 to o15.")
    return BY_NAME[word]


def _number(word: str, highest: int) -> int | None:
    number = whole_number(word, 4)
    return number if number and word[0] != "0" and number <= highest else None


def _pick(board: Board, seat: int, rest: Words) -> Action | None:
    if not rest:
        return None
    character = board.settings.characters[_known(rest[0], board.settings.characters, "a character")]
    if character.villain != (seat == VILLAIN):
        mine, theirs = ("a Hero", "a Villain") if character.villain else ("the Villain", "a Hero")
        raise IllegalAction(f"{character.name} is {theirs}, and you play {mine}.")
    for other, fighter in enumerate(board.fighters):
        if fighter.character == character.id:
            raise IllegalAction(f"{player(other)} has already picked {character.name}.")
    return partial(turns.pick, seat=seat, character=character)


def _new_card(board: Board, seat: int, word: str) -> str:
    card = _known(word, board.settings.cards, "a card of the Library")
    if card in board.fighters[seat].loadout:
        raise IllegalAction(f"{board.settings.cards[card].name} is already in your loadout.")
    return card


def _learn(board: Board, seat: int, rest: Words) -> Action | None:
    if not lock_in.open_slots(board.battle):
        raise IllegalAction("You have no open slot. A Hero gains one at levels 2, 4 and 6.")
    return partial(lock_in.learn, card=_new_card(board, seat, rest[0])) if rest else None


def _swap(board: Board, seat: int, rest: Words) -> Action | None:
    if seat == VILLAIN:
        raise IllegalAction("The Villain never swaps a card.")
    if not lock_in.may_swap(board.battle):
        raise IllegalAction("A Hero may swap one card at each of levels 2, 4, 6 and 8.")
    if rest:
        _known(rest[0], board.fighters[seat].loadout, "in your loadout")
    return partial(lock_in.swap, old=rest[0], new=_new_card(board, seat, rest[1])) if rest[1:] else None


def _train(board: Board, seat: int, rest: Words) -> Action | None:
    points = lock_in.new_points(board.battle)
    if not points:
        raise IllegalAction("You have no points to place.")
    if not rest:
        return None
    name = _known(rest[0], board.settings.trainable, f"one of {', '.join(board.settings.trainable)}")
    count = _number(rest[1], points) if rest[1:] else 1
    if count is None:
        raise IllegalAction(f"You have {counted(points, 'point')} to place, not {quoted(rest[1])}.")
    if count > (room := lock_in.room(board.fighters[seat], name)):
        raise IllegalAction(f"No proficiency exceeds {stats.CAP}, so {name.title()} has room for {room}.")
    return partial(lock_in.train, points={name: count})


def _auto(board: Board, seat: int, rest: Words) -> Action:
    if lock_in.quickest_way_on(board.battle) != "auto":
        raise IllegalAction("Nothing is left to choose, so there is no recommendation. Pray.")
    return turns.follow_recommendation


def _take(board: Board, seat: int, rest: Words) -> Action | None:
    offered = lock_in.alternatives(board)
    if not offered or (rest and _new_card(board, seat, rest[0]) not in offered):
        raise IllegalAction("“take” is for the other cards suggested for your last open slot. Use “learn”.")
    return partial(_learn_and_pray, card=rest[0]) if rest else None


def _learn_and_pray(board: MutableBoard, card: str) -> None:
    lock_in.learn(board, card)
    turns.follow_recommendation(board)


def _always(board: Board, secrets: Secrets, seat: int) -> Action:
    if secrets.takes_recommended_points:
        raise IllegalAction("You already take the recommended points. “orders points ask” stops that.")
    if not lock_in.new_points(board.battle):
        raise IllegalAction("You have no points to place. “orders points always” covers the levels to come.")
    return partial(_follow_from_now_on, seat=seat)


def _follow_from_now_on(board: MutableBoard, seat: int) -> None:
    _give_order(board, seat, POINTS, "always")
    turns.follow_recommendation(board)


def _pray(board: Board, seat: int, rest: Words) -> Action:
    slots, points = lock_in.open_slots(board.battle), lock_in.new_points(board.battle)
    if slots or points:
        left = f"{counted(slots, 'slot')} to fill" if slots else f"{counted(points, 'point')} to place"
        raise IllegalAction(f"You have {left} before you Pray. “auto” takes the recommendation.")
    return turns.pray


def _move(board: Board, seat: int, rest: Words) -> Action | None:
    if board.so_far.moved:
        raise IllegalAction("You have already made this turn's move.")
    if not rest:
        if not board.can_move(seat):
            raise IllegalAction(f"Your {board.fighters[seat].will} Will pays for no move from here.")
        return None
    tile = _tile(rest[0])
    path = board.paths(seat).get(tile)
    if path is None or tile in board.occupied:
        raise IllegalAction(refusals.why_no_move(board, seat, tile))
    return partial(
        turns.move, tile=tile, cost=max(1, path - stats.free_steps(board.settings, board.fighters[seat]))
    )


def _approach(verb: str, board: Board, seat: int, rest: Words) -> Action | None:
    if board.so_far.moved:
        raise IllegalAction("You have already made this turn's move.")
    if verb == "climb" and not board.settings.height_percent:
        raise IllegalAction("Height gives no damage in this match. Use “move” or “approach”.")
    if not rest:
        if next(approach.approaches(board, seat, verb), None) is None:
            gain = "gains height on an enemy" if verb == "climb" else "brings an enemy into reach"
            raise IllegalAction(f"No move {gain} and leaves the Will for an attack.")
        return None
    card, _, name = rest[0].partition(SEPARATOR)
    ability = board.settings.abilities[_known(card, board.settings.abilities, "an ability")]
    _check_ready(board, seat, ability)
    if not approach.is_attack(board, ability):
        raise IllegalAction(f"{ability.name} is not an attack. Move first, and then use it.")
    if not name:
        raise IllegalAction(f"Name the enemy that {ability.name} is for.")
    victim = _target_seat(board, seat, ability, name)
    if found := approach.WAYS[verb](board, seat, ability, victim):
        return partial(_move_and_attack, seat=seat, found=found)
    if verb == "climb":
        raise IllegalAction(
            f"No climb that you can pay for makes {ability.name} hit {board.name(victim)} harder."
        )
    if approach.finds(board, seat, ability, board.occupied[seat], victim):
        raise IllegalAction(f"{board.name(victim)} is already in reach of {ability.name}.")
    raise IllegalAction(f"No move reaches {board.name(victim)} and leaves the Will for {ability.name}.")


def _move_and_attack(board: MutableBoard, seat: int, found: approach.Approach) -> None:
    turns.move(board, found.tile, found.cost)
    reactions.declare(board, seat, found.ability, approach.aim_on_arrival(board, seat, found))


def _cast(board: Board, seat: int, words: Words) -> Action | None:
    ability = board.settings.abilities[words[0]]
    _check_ready(board, seat, ability)
    rest = _at_most(words, 1 if ability.target in UNAIMED else 2)
    if rest:
        read_aim = _aimed_tile if ability.target in AIMED_AT_TILES else _aimed_seat
        return partial(
            reactions.declare, seat=seat, ability=ability, aim=read_aim(board, seat, ability, rest[0])
        )
    if next(board.aims(seat, ability), None) is None:
        raise IllegalAction(refusals.why_no_target(board, seat, ability))
    return (
        partial(reactions.declare, seat=seat, ability=ability, aim=seat)
        if ability.target in UNAIMED
        else None
    )


def _check_ready(board: Board, seat: int, ability: Ability) -> None:
    settings, me = board.settings, board.fighters[seat]
    if ability.id not in me.loadout and ability not in settings.characters[me.character].talents:
        where = "in your loadout" if ability.id in settings.cards else "one of your Talents"
        raise IllegalAction(f"{ability.name} is not {where}.")
    if ability.trigger:
        raise IllegalAction(f"{ability.name} is a REACT: it is used on an enemy's turn, as your Orders say.")
    if ability.id in me.used:
        raise IllegalAction(f"You have already used {ability.name} this turn.")
    if (cost := stats.cost(settings, me, ability)) > me.will:
        raise IllegalAction(f"{ability.name} costs {cost} Will; you have {me.will}.")
    if ability.target == "self" and (hindrance := board.hindrance(seat, ability)):
        raise IllegalAction(hindrance)


def _target_seat(board: Board, seat: int, ability: Ability, word: str) -> int:
    if word in BY_NAME:
        raise IllegalAction(f"{ability.name} is aimed at a character, and nobody stands on {word}.")
    present = [fighter.character for fighter in board.fighters]
    aim = present.index(_known(word, present, "a character in this match"))
    if not board.fighters[aim].hp:
        raise IllegalAction(f"{board.name(aim)} is already defeated.")
    if aim not in board.candidates(seat, ability):
        raise IllegalAction(f"{ability.name} is for an {ability.target}, not for {board.name(aim)}.")
    return aim


def _aimed_seat(board: Board, seat: int, ability: Ability, word: str) -> int:
    aim = _target_seat(board, seat, ability, word)
    if not board.can_aim(board.occupied[seat], board.occupied[aim], ability.reach):
        raise IllegalAction(refusals.why_no_aim(board, seat, ability, board.occupied[aim]))
    return aim


def _aimed_tile(board: Board, seat: int, ability: Ability, word: str) -> int:
    tile, origin = _tile(word), board.occupied[seat]
    if not (board.is_free if ability.target == "tile" else board.terrain.can_stand)(tile):
        raise IllegalAction(refusals.why_not_free(board, tile))
    if not board.can_aim(origin, tile, ability.reach):
        raise IllegalAction(refusals.why_no_aim(board, seat, ability, tile))
    if not board.affected(seat, ability, origin, tile):
        for enemy in ENEMIES[seat]:
            if board.occupied[enemy] in around(tile, ability.radius):
                raise IllegalAction(refusals.why_unseen(board, origin, board.occupied[enemy]))
        raise IllegalAction(f"No enemy is within {ability.radius} of {NAMES[tile]}.")
    return tile


def _answer(board: Board, secrets: Secrets, seat: int, words: Words) -> Action | None:
    if words[0] == "decline":
        _at_most(words, 1)
        return partial(reactions.answer, seat=seat, card=None)
    if words[0] != "react":
        raise IllegalAction("An ability is waiting on you: react or decline.")
    if not _at_most(words, 2):
        return None
    return partial(
        reactions.answer, seat=seat, card=_known(words[1], secrets.asked, "a reaction you are asked about")
    )


def orderable(board: Board, seat: int) -> dict[str, Ability]:
    """A seat's REACT Talents, and every REACT card, so that an order can be ready before the card is."""
    character = board.settings.characters.get(board.fighters[seat].character)
    abilities = (*(character.talents if character else ()), *board.settings.cards.values())
    return {ability.id: ability for ability in abilities if ability.trigger}


def _orders(board: Board, seat: int, rest: Words) -> Action | None:
    if not rest:
        return None
    if rest[0] == POINTS:
        if rest[1:] and rest[1] not in ("always", "ask"):
            raise IllegalAction("The order for points is always, to take the recommended ones, or ask.")
        return partial(_give_order, seat=seat, subject=POINTS, order=rest[1]) if rest[1:] else None
    known = orderable(board, seat)
    ability = known[_known(rest[0], known, "a REACT card or one of your REACT Talents")]
    if not rest[1:]:
        return None
    if rest[1] not in ("always", "never", "ask") and _number(rest[1], MAX_THRESHOLD) is None:
        raise IllegalAction(f"An order is always, never, ask, or a damage from 1 to {MAX_THRESHOLD}.")
    return partial(_give_order, seat=seat, subject=ability.id, order=rest[1])


def _give_order(board: MutableBoard, seat: int, subject: str, order: str) -> None:
    orders = dict(board.secrets[seat].orders) | {subject: order}
    board.change_secrets(seat, orders=tuple(sorted(orders.items())))
    board.act.report(OrderGiven(subject, order, seats=(seat,)))


_VERBS: dict[str, tuple[str, int, Callable[[Board, int, Words], Action | None]]] = {
    "pick": ("pick", 2, _pick),
    "start": ("open", 1, lambda _, seat, rest: partial(turns.start, seat=seat)),
    "auto": ("lock-in", 1, _auto),
    "take": ("lock-in", 2, _take),
    "learn": ("lock-in", 2, _learn),
    "train": ("lock-in", 3, _train),
    "swap": ("lock-in", 3, _swap),
    "pray": ("lock-in", 1, _pray),
    "move": ("action", 2, _move),
    "approach": ("action", 2, partial(_approach, "approach")),
    "climb": ("action", 2, partial(_approach, "climb")),
    "end": ("action", 1, lambda *_: turns.end_turn),
}
"""Each with its phase, its greatest number of words, and its reader."""
