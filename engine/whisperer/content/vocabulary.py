"""What the words of a card's data mean, for designers."""

from engine.whisperer.content.cards import Verb, When, Whom
from engine.whisperer.content.emblems import MOTIFS, ORNAMENTS

TRIGGERS: dict[When, str] = {
    "cast": "As this swift or constant is played.",
    "introduce": "As this soul enters the battlefield, from anywhere.",
    "downfall": "When this soul is destroyed.",
    "once-a-turn": "When its owner uses this constant, once on each of their turns.",
    "turn-start": "As your turn starts.",
    "turn-end": "As your turn ends.",
    "attacks": "After this soul attacks.",
    "ally-enters": "When another soul of yours enters.",
    "ally-falls": "When a soul of yours is destroyed, even this one.",
    "enemy-falls": "When an enemy soul is destroyed.",
    "you-play": "When you play another card.",
    "you-cast": "When you cast a swift.",
    "you-draw": "When you draw a card.",
    "you-gain": "When you gain life.",
}
TARGETS: dict[Whom, str] = {
    "enemy": "An enemy soul or the opponent, chosen by the card's owner. Only for damage.",
    "enemy-soul": "An enemy soul, chosen by the card's owner.",
    "own-soul": "Another soul of yours, chosen by the card's owner.",
    "enemy-constant": "An enemy constant, chosen by the card's owner. Only to destroy or vanquish.",
    "target": "What the ability's aim names: one of the four above. An ability has one such choice.",
    "self": "This soul.",
    "it": "With ally-enters, the soul that entered.",
    "you": "The card's owner.",
    "opponent": "The other player. Only for damage.",
    "allies": "All your other souls.",
    "enemies": "Every enemy soul.",
    "all-souls": "Every soul.",
    "random-enemy": "An enemy soul that is not in Stasis, picked by the dice.",
}
EFFECTS: dict[Verb, str] = {
    "damage": "Deal `amount` to souls or a player.",
    "heal": "Take `amount` of damage off souls.",
    "buff": "Change souls' attack or health for good, or grant them a keyword.",
    "stasis": "Put souls in Stasis for `amount` turns.",
    "wake": "Free souls from Stasis.",
    "destroy": "Send souls or a constant to the graveyard.",
    "vanquish": "Send souls or a constant to the banished zone.",
    "return": "Put souls back in their owner's hand.",
    "gain": "You gain `amount` life.",
    "draw": "You draw `amount` cards.",
    "mill": "Your deck's top `amount` cards go to your graveyard.",
    "summon": "You get `amount` of a token: one, unless it says.",
    "revive": "Summon your graveyard's costliest soul that costs `amount` or less.",
    "recall": "Take into your hand your graveyard's costliest soul that costs `amount` or less.",
    "devote": "Your total devotion to an element rises by `amount`.",
    "regain": "Refill `amount` of your devotion to an element.",
}
ON_SOULS = frozenset(("heal", "buff", "stasis", "wake", "destroy", "vanquish", "return"))

WORDS = {
    "Triggers (when)": {str(word): meaning for word, meaning in TRIGGERS.items()},
    "Effects (do)": {str(word): meaning for word, meaning in EFFECTS.items()},
    "Targets (to)": {str(word): meaning for word, meaning in TARGETS.items()},
    "Emblems": {"motif": f"{', '.join(MOTIFS)}.", "ornament": f"{', '.join(ORNAMENTS)}."},
}
