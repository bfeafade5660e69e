"""The steps of the pick and of Lock-In."""

from engine.cataclysm.rules import lock_in, stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import VILLAIN, Fighter, Secrets
from engine.cataclysm.tree.reacting import ORDERS
from engine.core.contract import Option, Place, Step
from engine.core.words import counted, listed

_PICK = (Option("pick", "Pick a character", place=Place.UNFOLDED), ORDERS)
_START = Option("start", "Start my turn", final=True)
_ALWAYS = Option("always", "Take recommended points, always", final=True)
_TAKE = Option("take", "Take another card", place=Place.UNFOLDED)
_SWAP = Option("swap", "Swap a card")
_SUGGESTIONS = 3


def picking(board: Board) -> Step:
    return Step(_PICK, prompt=f"Pick a character.{_picked(board)}", title="Set-up")


def _picked(board: Board) -> str:
    names = [board.settings.name(fighter) for fighter in board.fighters if fighter.character]
    return f" Picked so far: {listed(names)}." if names else ""


def characters(board: Board, seat: int) -> Step:
    taken = [fighter.character for fighter in board.fighters]
    options = tuple(
        Option(each.id, each.name, final=True)
        for each in board.settings.characters.values()
        if each.villain == (seat == VILLAIN) and each.id not in taken
    )
    whom = "your Disaster" if seat == VILLAIN else "your Hero"
    prompt = f"Pick {whom} for {board.battle.map_name}.{_picked(board)}"
    return Step(options, prompt=prompt, title=f"Pick {whom}")


def open_turn(board: Board, seat: int) -> Step:
    others = listed((board.name(hero) for hero in board.battle.to_play if hero != seat), "or")
    prompt = f"The next turn goes to whoever starts it: {board.name(seat)}, or else {others}."
    return Step((_START, ORDERS), prompt=prompt, title="Go next?")


def root(board: Board, secrets: Secrets, seat: int) -> Step:
    battle, dice = board.battle, f"{stats.pray_dice(seat)}d6"
    slots, points = lock_in.open_slots(battle), lock_in.new_points(battle)
    prompt = f"Choose, and then you roll {dice} for Will."
    if slots or points:
        cards, placed = lock_in.recommendation(board)
        if placed:
            prompt += "\nRecommended: " + ", ".join(
                f"{name.title()} +{count}" for name, count in placed.items()
            )
        label = f"Take {board.settings.cards[cards[0]].name}" if slots == 1 else "Take the recommended"
        options = [Option("auto", label, final=True)]
        options += [_TAKE] if slots and lock_in.alternatives(board) else []
        options += [_ALWAYS] if points and not secrets.takes_recommended_points else []
    else:
        options = [Option("pray", f"Pray ({dice})", final=True)]
        prompt = "Pray to roll this turn's Will."
    if slots:
        options.append(Option("learn", f"Choose {counted(slots, 'card')}"))
    if points:
        options.append(Option("train", f"Place {counted(points, 'point')}"))
    if lock_in.may_swap(battle):
        options.append(_SWAP)
    return Step((*options, ORDERS), prompt=prompt, title="Lock-In")


def alternatives(board: Board, seat: int) -> Step:
    cards = map(board.settings.cards.__getitem__, lock_in.alternatives(board))
    options = tuple(Option(card.id, f"Take {card.name}", final=True) for card in cards)
    prompt = "Each locks in its card in place of the recommended one, takes the recommended points and Prays."
    return Step(options, prompt=prompt, title="Or another card?")


def _card(board: Board, seat: int, card: str, final: bool = True, group: str = "") -> Option:
    ability = board.settings.cards[card]
    cost = stats.cost(board.settings, board.fighters[seat], ability)
    return Option(card, f"{ability.name} ({cost} Will)", final=final, group=group)


def library(board: Board, seat: int) -> Step:
    """A few cards that suit the character, then the rest by proficiency."""
    me = board.fighters[seat]
    suited = lock_in.suggested_cards(board.settings, me)[:_SUGGESTIONS]
    options = [_card(board, seat, card) for card in suited]
    options += [
        _card(board, seat, card.id, group=card.section)
        for card in board.settings.cards.values()
        if card.id not in suited and card.id not in me.loadout
    ]
    prompt = f"The first cards suit {board.name(seat)}, and the rest are shelved by kind. {_skills_text(me)}"
    return Step(tuple(options), prompt=prompt, title="Lock in which card?")


def _skills_text(me: Fighter) -> str:
    return "You have Force {}, Clarity {} and Arcana {}.".format(*me.skills)


def loadout(board: Board, seat: int) -> Step:
    options = tuple(_card(board, seat, card, final=False) for card in board.fighters[seat].loadout)
    return Step(options, prompt="Which card goes back to the Library?", title="Swap out which card?")


def proficiencies(board: Board, seat: int) -> Step:
    settings, me, points = board.settings, board.fighters[seat], lock_in.new_points(board.battle)
    options = [
        Option(name, f"{name.title()} {held} → {held + 1}", final=True)
        for name, held in zip(settings.trainable, me.micros if settings.micro else me.skills, strict=True)
        if lock_in.room(me, name)
    ]
    prompt = f"Place a point, of {points} left. {_skills_text(me)}"
    return Step(
        tuple(options), prompt=prompt, refine="Several at once" if points > 1 else "", title="Train what?"
    )


def amounts(board: Board, seat: int, name: str) -> Step:
    most = min(lock_in.new_points(board.battle), lock_in.room(board.fighters[seat], name))
    options = tuple(
        Option(str(count), f"{name.title()} +{count}", final=True) for count in range(1, most + 1)
    )
    return Step(options, True, f"How many points go to {name.title()}?", title="How many points?")
