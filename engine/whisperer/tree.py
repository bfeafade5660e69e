"""The tree of choices during a turn."""

from itertools import product

from engine.contract import IllegalAction, Option, Step, Words
from engine.whisperer import actions
from engine.whisperer.card_text import ability_text, rules_text
from engine.whisperer.cards import Ability, Card, Content
from engine.whisperer.devotion import burst_drop
from engine.whisperer.effects.moves import Attack, Play
from engine.whisperer.field import PLAYER, Field, Offering
from engine.whisperer.souls import Soul
from engine.whisperer.state import OPPONENT

_DONE = Step(complete=True)


def _root(can_play: bool, can_attack: bool, can_use: bool) -> Step:
    verbs = (
        (can_play, Option("play", "Play a card")),
        (can_attack, Option("attack", "Attack")),
        (can_use, Option("use", "Use a constant")),
    )
    options = [option for offered, option in verbs if offered]
    warning = f"you can still {options[0].label.lower()}" if options else ""
    prompt = "Play cards and attack, in any order." if options else "There is nothing more to do this turn."
    return Step(
        (*options, Option("end", "End turn", final=True, warning=warning, ends_turn=True)), prompt=prompt
    )


_ROOTS = {offered: _root(*offered) for offered in product((False, True), repeat=3)}


class Tree:
    def __init__(self, content: Content, fatal: int) -> None:
        self._content = content
        self._fatal = fatal
        self._card_options: dict[tuple[str, bool, bool, bool], Option] = {}

    def step(self, field: Field, words: Words) -> Step:
        if not words:
            if field.state.stack:
                return Step((Option("aim", "Aim it"),), prompt=self._aim_prompt(field))
            return _ROOTS[field.can_play(), bool(field.attackers()), bool(field.usable())]
        verb, rest = words[0], words[1:]
        actions.check_verb(field, verb)
        step = None
        if verb == "play":
            step = self._play(field, rest) if rest else self._hand(field)
        elif verb == "attack":
            step = self._attack(field, rest) if rest else _attackers(field)
        elif verb == "use":
            step = self._use(field, rest)
        elif verb == "aim" and not rest:
            entry, ability = field.waiting()
            step = Step(_targets(field, ability, entry.source), prompt=self._aim_prompt(field))
        if step is None:
            actions.read_move(field, words)
        return step or _DONE

    def _aim_prompt(self, field: Field) -> str:
        entry, ability = field.waiting()
        return self._target_prompt(field.cards[entry.card], ability)

    def _target_prompt(self, card: Card, ability: Ability) -> str:
        return f"{card.name}: choose its target. {ability_text(self._content, card, ability)}"

    def _hand(self, field: Field) -> Step:
        playable = field.playable()
        if not playable:
            raise IllegalAction("No card in your hand can be played now.")
        pools = {field.cards[held].pool for held in field.side.hand}
        options = []
        for card, bargain in playable:
            final = not (card.recursion or card.heavenborn or field.aims(card.on_play))
            key = (card.id, bargain, final, card.pool ^ 1 in pools)
            if key not in self._card_options:
                self._card_options[key] = self._card_option(Play(card, bargain), *key[2:])
            options.append(self._card_options[key])
        return Step(tuple(options), prompt="Which card?")

    def _card_option(self, play: Play, final: bool, holds_rival: bool) -> Option:
        card, warnings = play.card, []
        if play.bargain and card.burst:
            warnings.append(f"{card.element.title()} total −{burst_drop(card.burst)}")
        if holds_rival and card.cost:
            warnings.append(f"{card.rival.title()} −{card.cost}")
        stats = f"{card.attack}/{card.health} " if card.kind == "soul" else ""
        return Option(
            play.token,
            f"{card.name} ({card.bargain[0].title()})" if play.bargain else card.name,
            play.price,
            price=_price(play),
            final=final,
            warning=", ".join(warnings),
            note=f"{stats}{card.kind}. {rules_text(self._content, card)}".strip(),
        )

    def _play(self, field: Field, words: Words) -> Step | None:
        play = actions.read_play(field, words[0])
        card, ability = play.card, play.card.on_play
        takes_souls = card.recursion or card.heavenborn
        if len(words) == 1 and ability and field.aims(ability):
            options = _targets(field, ability, play=play, final=not takes_souls)
            return Step(options, prompt=self._target_prompt(card, ability))
        return (
            _offer(field, play, actions.read_target(field, card, ability, words[1:])[1])
            if takes_souls
            else None
        )

    def _use(self, field: Field, words: Words) -> Step | None:
        if words:
            card = field.cards[actions.read_use(field, words[0]).constant.card]
            ability = card.triggers["once-a-turn"]
            if len(words) > 1 or not ability.aim:
                return None
            return Step(_targets(field, ability), prompt=self._target_prompt(card, ability))
        cards = [field.cards[held] for held in field.usable()]
        if not cards:
            raise IllegalAction("You have no constant that can be used now.")
        options = [Option(card.id, card.name, final=not card.triggers["once-a-turn"].aim) for card in cards]
        texts = [f"{card.name}. {rules_text(self._content, card)}" for card in cards]
        return Step(tuple(options), prompt="\n".join(["Use which constant?", *texts]))

    def _attack(self, field: Field, words: Words) -> Step | None:
        if len(words) > 1 or words[0] == "all":
            return None
        soul = actions.read_attacker(field, words[0])
        options = [self._fight(Attack(soul, defender), defender) for defender in field.defenders()]
        if field.reaches_player(soul):
            options.insert(0, Option(PLAYER, f"{_opponent(field)}: deals {soul.attack}", final=True))
        return Step(tuple(options), prompt=f"What does {soul.title} ({soul.stats}) attack?")

    def _fight(self, attack: Attack, defender: Soul) -> Option:
        left = defender.health - attack.attacker.attack
        result = "destroys it" if left <= self._fatal else f"leaves {left}"
        spill = f", {attack.spill} over" if attack.spill else ""
        dies = attack.attacker.health - defender.attack <= self._fatal
        label = f"{defender.title} {defender.stats}: {result}{spill}"
        return Option(defender.piece.mark, label, final=True, warning="yours falls" if dies else "")


def _price(play: Play) -> str:
    return f"{play.price} {play.card.element.title()}"


def _opponent(field: Field) -> str:
    return f"Opponent ({field.state.sides[1 - field.seat].life} life)"


def _attackers(field: Field) -> Step:
    souls = field.attackers()
    if not souls:
        raise IllegalAction("None of your souls can attack now.")
    options = [Option(soul.piece.mark, f"{soul.title} {soul.stats}") for soul in souls]
    blows = [
        soul.attack
        for soul in souls
        if field.reaches_player(soul)
        for _ in range(soul.card.flurry - soul.piece.used)
    ]
    if blows:
        options.insert(0, Option("all", f"All at the opponent: deals {sum(blows)}", final=True))
    return Step(tuple(options), prompt="Attack with which soul?")


def _targets(
    field: Field, ability: Ability, source: int = 0, play: Play | None = None, final: bool = True
) -> tuple[Option, ...]:
    cost, price = (play.price, _price(play)) if play and final else (None, "")
    souls = {soul.piece.uid: soul for soul in (field.own if ability.aim == "own-soul" else field.enemies)}
    blocked = any(effect.do in ("damage", "destroy") for effect in ability.effects if effect.to == "target")
    options = []
    for token, uid in field.target_tokens(field.aims(ability, source)).items():
        if soul := souls.get(uid):
            label, warning = f"{soul.title} {soul.stats}", "safe in Stasis" * (blocked and soul.in_stasis)
        else:
            label, warning = _opponent(field) if uid == OPPONENT else field.cards[token].name, ""
        options.append(Option(token, label, cost, None, price, final, warning))
    return tuple(options)


def _offer(field: Field, play: Play, picked: Words) -> Step:
    card = play.card
    offered = actions.read_offerings(field, card, picked)
    shortfall = actions.offering_shortfall(field, card, offered)
    fate = "vanquish" if card.recursion else "shuffle into your deck"
    options = tuple(
        _offering(token, each) for token, each in field.offerings(card).items() if token not in picked
    )
    many = max(1, min(len(options), actions.MAX_OFFERED - len(offered)))
    if shortfall:
        return Step(options, prompt=f"{shortfall} Pick which to {fate}.", many=many)
    names = ", ".join(each.card.name for each in offered)
    return Step(
        options if len(offered) < actions.MAX_OFFERED else (),
        True,
        f"To play {card.name} you {fate}: {names}.",
        Option("", f"Play {card.name}", play.price, price=_price(play), final=True),
        many,
    )


def _offering(token: str, offering: Offering) -> Option:
    where = f"{offering.piece.mark.upper()} on your battlefield" if offering.piece else "In your graveyard"
    return Option(token, f"{offering.card.name} (cost {offering.card.cost})", note=where)
