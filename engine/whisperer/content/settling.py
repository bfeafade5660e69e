"""Filling in what a pack's designer need not write: numbers, emblems, aims and ids."""

from typing import cast, get_args

from msgspec.structs import replace

from engine.core.packs.names import key_of
from engine.whisperer.content.cards import Ability, Aim, Card, Chosen, Content, Effect
from engine.whisperer.content.codes import number_for
from engine.whisperer.content.emblems import emblem_for
from engine.whisperer.content.loading import current_content
from engine.whisperer.content.starters import settled_starters


def settle(content: Content) -> Content:
    standard = current_content()
    numbers, emblems = (
        set(content.by_number),
        [(card.element, card.emblem) for card in content.by_id.values()],
    )

    def settled(card: Card, *, numbered: bool) -> Card:
        number = card.number or (number_for(card.id, numbers) if numbered else 0)
        emblem = emblem_for(card, {emblem for element, emblem in emblems if element == card.element})
        numbers.add(number)
        emblems.append((card.element, emblem))
        abilities = tuple(_ability(content, ability) for ability in card.abilities)
        shields = tuple(dict.fromkeys(card.shields))
        return replace(card, number=number, emblem=emblem, abilities=abilities, shields=shields)

    pool = replace(
        content,
        cards=tuple(settled(card, numbered=True) for card in content.cards),
        tokens=tuple(settled(token, numbered=False) for token in content.tokens),
        left_out=tuple((card.number, card.name) for card in standard.cards if card.number not in numbers),
    )
    return replace(pool, starters=settled_starters(standard, pool))


def _ability(content: Content, ability: Ability) -> Ability:
    chosen = (cast(Aim, effect.to) for effect in ability.effects if effect.to in get_args(Chosen))
    aim = ability.aim or next(chosen, "")
    return replace(ability, aim=aim, effects=tuple(_effect(content, each, aim) for each in ability.effects))


def _effect(content: Content, effect: Effect, aim: str) -> Effect:
    token = content.tokens_by_name.get(key_of(effect.token)) if effect.token else None
    return replace(
        effect, to="target" if effect.to == aim else effect.to, token=token.id if token else effect.token
    )
