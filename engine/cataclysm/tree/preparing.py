"""The steps of the pick and of Lock-In."""

from functools import lru_cache

from engine.cataclysm import lock_in, stats
from engine.cataclysm.board import Board
from engine.cataclysm.card_text import brief, points_text, section
from engine.cataclysm.content import SKILLS
from engine.cataclysm.rulebook import Rulebook
from engine.cataclysm.state import VILLAIN, Fighter, Secrets
from engine.cataclysm.tree.reacting import ORDERS
from engine.core.contract import Option, Step
from engine.core.words import counted, listed

PICK = Step(
    (Option("pick", "Pick a character", unfold=True), ORDERS),
    prompt="Everyone picks a character, all at once.",
    title="Set-up",
)
_START = Option("start", "Start my turn", final=True, note="The other Heroes then wait until you end it")
_ALWAYS = Option(
    "always",
    "Always take recommended points",
    final=True,
    note="Takes the recommendation and Prays, and from now on your points are placed for you",
    compound=True,
)
_TAKE = Option("take", "Another card, then Pray", unfold=True, compound=True)
_SWAP = Option("swap", "Swap a card")
_SUGGESTIONS = 3
_SKILL_TEXT = ("Strengthens close combat", "Strengthens ranged abilities", "Strengthens magic")


def characters(board: Board, seat: int) -> Step:
    taken = [fighter.character for fighter in board.fighters]
    options = tuple(
        Option(each.id, each.name, final=True, note=each.style)
        for each in board.book.characters.values()
        if each.villain == (seat == VILLAIN) and each.id not in taken
    )
    whom = "your Disaster" if seat == VILLAIN else "your Hero"
    prompt = f"Pick {whom} for {board.battle.map_name}.\n/card tells you more about each."
    return Step(options, prompt=prompt, title=f"Pick {whom}")


def open_turn(board: Board, seat: int) -> Step:
    others = listed((board.name(hero) for hero in board.battle.to_play if hero != seat), "or")
    prompt = f"The next turn goes to whoever starts it: {board.name(seat)}, or else {others}."
    return Step((_START, ORDERS), prompt=prompt, title="Go next?")


def root(board: Board, secrets: Secrets, seat: int) -> Step:
    battle, dice = board.battle, f"{stats.pray_dice(seat)}d6"
    slots, points = lock_in.open_slots(battle), lock_in.new_points(battle)
    lines = [f"Lock-In for {board.name(seat)}, level {battle.level}."]
    if slots or points:
        cards, placed = lock_in.recommendation(board)
        me, names = board.fighters[seat], [board.book.cards[card].name for card in cards]
        advised = ", ".join(filter(None, [*names, points_text(placed.items())]))
        options = [Option("auto", f"Recommended, then Pray ({dice})", final=True, note=advised)]
        options += [_ALWAYS] if points and not secrets.takes_recommended_points else []
        options += [_TAKE] if slots and lock_in.alternatives(board) else []
        described = (_card_option(board.book, me, card) for card in cards)
        lines += [f"{each.label}: {each.note}" for each in described]
    else:
        options = [Option("pray", f"Pray ({dice})", final=True)]
        lines.append("Pray to roll this turn's Will.")
    if slots:
        options.append(Option("learn", f"Choose {counted(slots, 'card')}"))
    if points:
        options.append(Option("train", f"Place {counted(points, 'point')}"))
    if lock_in.may_swap(battle):
        options.append(_SWAP)
        lines.append("You may swap one card, but only before you Pray.")
    return Step((*options, ORDERS), False, "\n".join(lines), title="Lock-In")


def alternatives(board: Board, seat: int) -> Step:
    book, me, options = board.book, board.fighters[seat], []
    for card in map(book.cards.__getitem__, lock_in.alternatives(board)):
        note = f"{brief(book, me, card)}, {stats.cost(book, me, card)} Will"
        options.append(Option(card.id, f"{card.name}, then Pray", final=True, note=note))
    prompt = "Each locks in its card in place of the recommended one, takes the recommended points and Prays."
    return Step(tuple(options), prompt=prompt, title="Or another card?")


def _card_option(book: Rulebook, me: Fighter, card: str, final: bool = True) -> Option:
    ability = book.cards[card]
    return Option(
        card,
        f"{ability.name} ({stats.cost(book, me, ability)} Will)",
        final=final,
        note=brief(book, me, ability),
    )


@lru_cache(maxsize=16)
def _shelves(book: Rulebook) -> tuple[Option, ...]:
    return tuple(
        Option(
            each.id,
            f"{each.name} ({each.cost} Will)",
            final=True,
            note=brief(book, None, each),
            group=section(each),
        )
        for each in book.cards.values()
    )


def library(board: Board, seat: int) -> Step:
    """A few cards that suit the character, then the rest by proficiency."""
    book, me = board.book, board.fighters[seat]
    suited = lock_in.suggested_cards(book, me)[:_SUGGESTIONS]
    options = [_card_option(book, me, card) for card in suited]
    shown = (*suited, *me.loadout)
    options += [option for option in _shelves(book) if option.token not in shown]
    prompt = (
        f"The first cards suit {board.name(seat)}, and show your own numbers. The rest are shelved by kind."
    )
    return Step(tuple(options), prompt=f"{prompt} {_skills_text(me)}", title="Lock in which card?")


def _skills_text(me: Fighter) -> str:
    return "You have Force {}, Clarity {} and Arcana {}.".format(*me.skills)


def loadout(board: Board, seat: int) -> Step:
    me = board.fighters[seat]
    options = tuple(_card_option(board.book, me, card, final=False) for card in me.loadout)
    return Step(options, prompt="Which card goes back to the Library?", title="Swap out which card?")


@lru_cache(maxsize=256)
def _proficiency(book: Rulebook, index: int, name: str, points: int) -> Option:
    text = stats.micro_texts(book.discounts_at)[index]
    note = f"{SKILLS[index // 3].title()} +1. {text}" if book.micro else _SKILL_TEXT[index]
    return Option(name, f"{name.title()} {points} → {points + 1}", final=True, note=note)


def proficiencies(board: Board, seat: int) -> Step:
    book, me, points = board.book, board.fighters[seat], lock_in.new_points(board.battle)
    held = me.micros if book.micro else me.skills
    options = [
        _proficiency(book, index, name, held[index])
        for index, name in enumerate(book.trainable)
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
