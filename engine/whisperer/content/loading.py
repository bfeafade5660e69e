"""Loading the card files, and the checks that their types cannot make."""

from collections.abc import Callable
from functools import cache, partial

from engine.core.data import parse_items, read_text
from engine.whisperer.content.cards import ELEMENTS, Ability, Card, Content, Effect, Starter, name_key
from engine.whisperer.content.decks import deck_problems

_SOUL_FIELDS = ("attack", "health", "rush", "overwhelm", "soulwalk", "stasis")
_PRICE_FIELDS = ("high_tide", "sequence", "burst")
_ONLY_ON = {
    "cast": ("swift", "constant"),
    "introduce": ("soul",),
    "downfall": ("soul",),
    "attacks": ("soul",),
    "once-a-turn": ("constant",),
}
_ON_SOULS = {"heal", "buff", "stasis", "wake", "destroy", "vanquish", "return"}
_FIELDS_OF = {
    "buff": ("attack", "health", "grant"),
    "summon": ("amount", "token"),
    "devote": ("amount", "element"),
    "regain": ("amount", "element"),
    **dict.fromkeys(("wake", "destroy", "vanquish", "return"), ()),
}


@cache
def current_content() -> Content:
    """Today's cards, tokens and starter decks."""
    return load_content(lambda name: read_text("engine.whisperer.content", f"data/{name}"))


def load_content(read: Callable[[str], str]) -> Content:
    """The content of the files that `read` gives by name, or ContentError."""
    taken: set[tuple[str, object]] = set()
    tokens = parse_items(read("tokens.toml"), "tokens.toml", "token", Card, partial(_check_token, taken))
    check = partial(_check_card, taken, {token.id for token in tokens})
    files = [f"{element}.toml" for element in ELEMENTS]
    cards = [card for name in files for card in parse_items(read(name), name, "card", Card, check)]
    pool = Content(tuple(cards), tuple(tokens), ())
    check_starter = partial(_check_starter, taken, pool)
    starters = parse_items(read("starters.toml"), "starters.toml", "starter", Starter, check_starter)
    return Content(pool.cards, pool.tokens, tuple(starters))


def _require(holds: object, field: str, problem: str) -> None:
    if not holds:
        raise ValueError(f"`{field}` {problem}")


def _claim(taken: set[tuple[str, object]], **fields: object) -> None:
    for field, value in fields.items():
        _require((field, value) not in taken, field, f"{value!r} is already in use")
        taken.add((field, value))


def _check_starter(taken: set[tuple[str, object]], pool: Content, starter: Starter) -> None:
    _claim(taken, id=starter.id)
    problems = deck_problems(pool, starter.cards)
    _require(not problems, "cards", f"is not a legal deck. {' '.join(problems)}")


def _check_token(taken: set[tuple[str, object]], token: Card) -> None:
    _require(token.kind == "soul", "kind", "must be soul for a token")
    for field in ("number", "cost"):
        _require(not getattr(token, field), field, "must be left out of a token")
    _check_body(taken, set(), token)


def _check_card(taken: set[tuple[str, object]], tokens: set[str], card: Card) -> None:
    _require(card.number, "number", "is missing")
    _claim(taken, number=card.number)
    _check_body(taken, tokens, card)


def _check_body(taken: set[tuple[str, object]], tokens: set[str], card: Card) -> None:
    _claim(taken, id=card.id, name=name_key(card.name), emblem=(card.element, card.emblem))
    if card.kind == "soul":
        _require(card.health, "health", "must be at least 1 for a soul")
    else:
        for field in _SOUL_FIELDS:
            _require(not getattr(card, field), field, "is only for souls")
        _require(card.flurry == 1, "flurry", "is only for souls")
    if card.kind == "swift":
        _require(list(card.triggers) == ["cast"], "abilities", "of a swift must be one, with when = 'cast'")
        for field in ("aura", "shields"):
            _require(not getattr(card, field), field, "is not for swifts, which never stay in play")
    _check_prices(card)
    _require(len(card.triggers) == len(card.abilities), "abilities", "has two with the same `when`")
    for ability in card.abilities:
        _check_ability(card, ability)
        for effect in ability.effects:
            _check_effect(card, ability, effect, tokens)


def _check_prices(card: Card) -> None:
    prices = [field for field in (*_PRICE_FIELDS, "recursion", "heavenborn") if getattr(card, field)]
    for field in prices:
        _require(card.kind != "constant", field, "is not for constants, which cost their printed cost")
        _require(field == prices[0], field, f"cannot be combined with `{prices[0]}`")
        if field in _PRICE_FIELDS:
            _require(1 <= card.cost - getattr(card, field) <= 2, field, "must be 1 or 2 below the cost")
        else:
            _require(card.cost, field, "needs a cost of at least 1")


def _check_ability(card: Card, ability: Ability) -> None:
    kinds = _ONLY_ON.get(ability.when, (card.kind,))
    _require(card.kind in kinds, "when", f"cannot be {ability.when!r} on a {card.kind}")
    aimed = any(effect.to == "target" for effect in ability.effects)
    _require(aimed == bool(ability.aim), "aim", "and an effect with to = 'target' go together")
    for field in ("max_cost", "element"):
        narrows = getattr(ability, field) is not None
        _require(not narrows or ability.aim.endswith("-soul"), field, "needs an `aim` at a soul")


def _check_effect(card: Card, ability: Ability, effect: Effect, tokens: set[str]) -> None:
    wanted = _FIELDS_OF.get(effect.do, ("amount",))
    given = [
        name for name in ("amount", "attack", "health", "grant", "token", "element") if getattr(effect, name)
    ]
    for field in given:
        _require(field in wanted, field, f"means nothing to {effect.do!r}")
    if effect.do == "buff":
        _require(given, "attack", "or `health` or `grant` is needed by 'buff'")
    else:
        for field in wanted:
            _require(field in given, field, f"is needed by {effect.do!r}")
    _require(not effect.token or effect.token in tokens, "token", f"{effect.token!r} is not in tokens.toml")
    _require(card.cost or effect.do != "draw", "cost", "must be at least 1 for a card that draws")

    whom = ability.aim if effect.to == "target" else effect.to
    if whom == "enemy-constant":
        fits = effect.do in ("destroy", "vanquish")
    elif effect.do in _ON_SOULS:
        fits = whom not in ("you", "opponent", "enemy")
    else:
        fits = effect.do == "damage" or whom == "you"
    _require(fits, "to", f"cannot be {whom!r} for {effect.do!r}")
    _require(whom != "self" or card.kind == "soul", "to", "can be 'self' only on a soul")
    _require(whom != "it" or ability.when == "ally-enters", "to", "can be 'it' only when an ally enters")
