"""What the types cannot check about one card or token."""

from collections.abc import Iterator
from typing import get_args

from engine.core.packs.problems import Path, Problem, unknown
from engine.core.words import listed, quoted
from engine.whisperer.content.cards import MOST_EFFECTS, Ability, Card, Chosen, Content, Effect
from engine.whisperer.content.emblems import MOTIFS, ORNAMENTS
from engine.whisperer.content.vocabulary import ON_SOULS

_SOUL_FIELDS = ("attack", "health", "rush", "overwhelm", "soulwalk", "stasis")
_PRICE_FIELDS = ("high_tide", "sequence", "burst")
_ONLY_ON = {
    "cast": ("swift", "constant"),
    "introduce": ("soul",),
    "downfall": ("soul",),
    "attacks": ("soul",),
    "once-a-turn": ("constant",),
}
_INSTEAD = {"cast": ' A soul has "introduce".', "introduce": ' A constant has "cast".'}
_EFFECT_FIELDS = ("amount", "attack", "health", "grant", "token", "element")
_FIELDS_OF = {
    "buff": ("attack", "health", "grant"),
    "summon": ("amount", "token"),
    "devote": ("amount", "element"),
    "regain": ("amount", "element"),
    **dict.fromkeys(("wake", "destroy", "vanquish", "return"), ()),
}
_SOULS = ("enemy-soul", "own-soul", "self", "it", "allies", "enemies", "all-souls", "random-enemy")


def card_problems(content: Content, card: Card, path: Path) -> Iterator[Problem]:
    yield from _emblem(card.emblem, (*path, "emblem"))
    for field, cause in (*_body(card), *_prices(card)):
        yield Problem((*path, field), cause)
    seen = set()
    for place, ability in enumerate(card.abilities):
        where = (*path, "abilities", place)
        if ability.when in seen:
            cause = f'The card already has a "{ability.when}" ability. Put all its effects in one list.'
            yield Problem((*where, "when"), cause)
        seen.add(ability.when)
        yield from (Problem((*where, field), cause) for field, cause in _ability(card, ability))
        for number, effect in enumerate(ability.effects):
            causes = [*_details(content, effect), ("to", _misdirection(card, ability, effect))]
            yield from (
                Problem((*where, "effects", number, field), cause) for field, cause in causes if cause
            )


def _emblem(emblem: str, path: Path) -> Iterator[Problem]:
    words = emblem.split()
    if len(words) != 2:
        yield Problem(path, 'It must be a motif and perhaps an ornament, such as "wolf" or "wolf stars".')
        return
    for word, what, known in zip(words, ("motif", "ornament"), (MOTIFS, ORNAMENTS), strict=True):
        if word not in known:
            yield Problem(path, unknown(word, what, known))


def _body(card: Card) -> Iterator[tuple[str, str]]:
    if card.kind != "soul":
        given = [field for field in _SOUL_FIELDS if getattr(card, field)]
        for field in (*given, "flurry") if card.flurry > 1 else given:
            yield field, f"Only a soul has {field}, and this is a {card.kind}."
    elif not card.health:
        yield "health", "A soul needs health of at least 1."
    if card.kind == "swift":
        if not card.abilities:
            yield "abilities", "A swift needs one, to say what it does."
        for field in ("aura", "shields"):
            if getattr(card, field):
                yield field, "A swift never stays in play, so it cannot have this. Make it a constant."
    elif card.kind == "constant" and not (card.abilities or card.aura or card.shields):
        yield "abilities", "A constant needs abilities, an aura or shields, or it does nothing."
    if card.aura and not (card.aura.attack or card.aura.health or card.aura.grant):
        yield "aura", "It needs attack, health or grant, or it does nothing."
    if len(card.effects) > MOST_EFFECTS:
        yield "abilities", f"A card has room for {MOST_EFFECTS} effects, and this has {len(card.effects)}."


def _prices(card: Card) -> Iterator[tuple[str, str]]:
    prices = [field for field in (*_PRICE_FIELDS, "recursion", "heavenborn") if getattr(card, field)]
    for field in prices:
        if card.kind == "constant":
            yield field, "A constant is cast only for its printed cost."
        elif field != prices[0]:
            off = "0" if prices[0] in _PRICE_FIELDS else "false"
            yield field, f"A card has one way of paying, and this has {prices[0]}. Write {prices[0]} = {off}."
        elif field not in _PRICE_FIELDS:
            if not card.cost:
                yield field, "It is paid in souls that match the card's cost, so that must be at least 1."
        elif (price := getattr(card, field)) >= card.cost:
            yield field, f"This price, {price}, must be below the cost, {card.cost}. Write 0 for none."


def _ability(card: Card, ability: Ability) -> Iterator[tuple[str, str]]:
    when = ability.when
    if card.kind == "swift" and when != "cast":
        yield "when", 'A swift never stays in play, so this must be "cast".'
    elif card.kind not in (kinds := _ONLY_ON.get(when, (card.kind,))):
        only = listed(kinds, "or")
        yield "when", f'"{when}" is only for a {only}, and this is a {card.kind}.{_INSTEAD.get(when, "")}'
    if ability.aim and not any(effect.to == "target" for effect in ability.effects):
        yield "aim", 'No effect uses it. Give one to = "target", or take the aim away.'
    for field in ("max_cost", "element"):
        if getattr(ability, field) is not None and not ability.aim.endswith("-soul"):
            yield field, 'It narrows a choice of soul, so an effect must be to "enemy-soul" or "own-soul".'


def _details(content: Content, effect: Effect) -> Iterator[tuple[str, str]]:
    wanted = _FIELDS_OF.get(effect.do, ("amount",))
    given = [field for field in _EFFECT_FIELDS if getattr(effect, field)]
    for field in given:
        if field not in wanted:
            takes = f", which takes {listed(wanted)}" if wanted else ""
            yield field, f'It means nothing to "{effect.do}"{takes}.'
    if effect.do == "buff":
        if not given:
            yield "do", '"buff" needs attack, health or grant.'
    else:
        for field in wanted:
            if field not in given:
                what = {"amount": "an amount of at least 1", "token": "a token", "element": "an element"}[
                    field
                ]
                yield field, f'"{effect.do}" needs {what}.'
    if effect.do == "summon" and effect.token and all(each.id != effect.token for each in content.tokens):
        cause = unknown(effect.token, "token", [token.name for token in content.tokens])
        yield "token", f"{cause} What is summoned must be a [[token]], and not be left out."


def _misdirection(card: Card, ability: Ability, effect: Effect) -> str:
    whom, allowed = ability.whom(effect), _allowed(effect)
    usable = (each for each in allowed if not _absence(card, ability, each))
    choices = listed([f'"{each}"' for each in usable], "or")
    if not whom:
        return f'Say whom "{effect.do}" is for, with to = {choices}.'
    if whom not in allowed:
        hint = ' For life, use "gain".' if (effect.do, whom) == ("heal", "you") else ""
        return f'"{effect.do}" cannot be done to {quoted(whom)}, only to {choices}.{hint}'
    if effect.to in get_args(Chosen):
        return f'An ability has one chosen target, and this one already chooses "{ability.aim}".'
    return _absence(card, ability, whom)


def _allowed(effect: Effect) -> tuple[str, ...]:
    if effect.do == "damage":
        return ("enemy", *_SOULS, "opponent", "you")
    if effect.do in ("destroy", "vanquish"):
        return (*_SOULS, "enemy-constant")
    if effect.do == "wake":
        return tuple(whom for whom in _SOULS if whom != "random-enemy")
    return _SOULS if effect.do in ON_SOULS else ("you",)


def _absence(card: Card, ability: Ability, whom: str) -> str:
    """Why there would be no such soul."""
    if whom == "self" and card.kind != "soul":
        return f'"self" is only for a soul, and this is a {card.kind}.'
    if whom == "self" and ability.when == "downfall":
        return 'By its downfall the soul has gone, so nothing can be done to "self".'
    if whom == "it" and ability.when != "ally-enters":
        return '"it" is the soul that entered, so it needs when = "ally-enters".'
    return ""
