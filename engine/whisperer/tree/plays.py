"""The steps that play a card: which, at what, and for which souls."""

from engine.core.contract import IllegalAction, Option, Step, Words
from engine.core.words import listed
from engine.whisperer.content.cards import Card
from engine.whisperer.rules import checks
from engine.whisperer.rules.actions import Play
from engine.whisperer.rules.field import Field, Offering
from engine.whisperer.tree.targets import aim_step

OTHER_PRICES = "Other prices"


def hand_step(field: Field) -> Step:
    """Each card once, dearest first, at its best price. Its other price is folded away."""
    options = []
    cards = [field.cards[held] for held in dict.fromkeys(field.side.hand)]
    for card in sorted(cards, key=lambda card: -card.cost):
        ways = field.prices(card)
        for bargain in ways:
            is_best = len(ways) == 1 or bargain == _bargain_is_best(field, card)
            options.append(_card_option(field, Play(card, bargain), "" if is_best else OTHER_PRICES))
    if not options:
        raise IllegalAction("No card in your hand can be played now.")
    return Step(tuple(options), prompt="Which card?", title="Play a card")


def play_step(field: Field, words: Words) -> Step | None:
    """None where the words need nothing more."""
    play = checks.read_play(field, words[0])
    card, ability = play.card, play.card.on_play
    if len(words) == 1 and ability and field.aims(ability):
        return aim_step(field, card, ability, Option("", "") if card.takes_souls else _paid(play, "", ""))
    if not card.takes_souls:
        return None
    return _offering_step(field, play, checks.read_target(field, card, ability, words[1:])[1])


def _bargain_is_best(field: Field, card: Card) -> bool:
    """Burst costs devotion for good, so it is best only when what it saves would pay for another card."""
    if not card.burst:
        return True
    have, hand = field.side.available[card.pool], list(field.side.hand)
    hand.remove(card.id)
    others = [field.cards[held] for held in hand]
    return any(
        other.pool == card.pool and have - card.cost < (other.burst or other.cost) <= have - card.burst
        for other in others
    )


def _paid(play: Play, token: str, label: str, *, final: bool = True, group: str = "") -> Option:
    return Option(token, label, play.price, None, str(play.price), final, group=group)


def _card_option(field: Field, play: Play, group: str) -> Option:
    card = play.card
    final = not (card.takes_souls or field.aims(card.on_play))
    way = card.bargain[0].title() if play.bargain else "full price" if group else ""
    return _paid(play, play.token, f"{card.name} ({way})" if way else card.name, final=final, group=group)


def _offering_step(field: Field, play: Play, picked: Words) -> Step:
    card = play.card
    offered = checks.read_offerings(field, card, picked)
    shortfall = checks.offering_shortfall(field, card, offered)
    fate = "vanquish" if card.recursion else "shuffle into your deck"
    title = "Vanquish which souls?" if card.recursion else "Shuffle which souls away?"
    options = tuple(
        _offering(field, token, each) for token, each in field.offerings(card).items() if token not in picked
    )
    many = max(1, min(len(options), checks.MAX_OFFERED - len(offered)))
    if shortfall:
        return Step(options, prompt=f"{shortfall} Pick which to {fate}.", many=many, title=title)
    places = {
        "battlefield": [f"{each.piece.who.mark} {each.card.name}" for each in offered if each.piece],
        "graveyard": [each.card.name for each in offered if not each.piece],
    }
    given = "; ".join(f"{listed(names)} from your {place}" for place, names in places.items() if names)
    return Step(
        options if len(offered) < checks.MAX_OFFERED else (),
        True,
        f"To play {card.name} you {fate}: {given}.",
        _paid(play, "", f"Play {card.name}"),
        many,
        title=title,
    )


def _offering(field: Field, token: str, offering: Offering) -> Option:
    if offering.piece is None:
        return Option(token, f"{offering.card.name} (graveyard)")
    soul = next(soul for soul in field.own if soul.piece is offering.piece)
    return Option(token, soul.label)
