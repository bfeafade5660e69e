"""The meaning of every keyword, and of every other word of the rules that a card may print."""

from engine.whisperer.content.cards import ELEMENTS

KEYWORDS = {
    "Rush": "It may attack the player on the turn it arrives. Enemy souls still shield them.",
    "Overwhelm": "When it attacks a soul, attack beyond that soul's remaining health hits the opponent.",
    "Introduce": "Triggers when the soul enters the battlefield, from anywhere.",
    "Downfall": "Triggers when the soul is destroyed, but not when it is vanquished or returned.",
    "Soulwalk": "It may attack the player past their souls; on the turn it arrives, only with Rush.",
    "Flurry": "With Flurry X, it may attack X times a turn.",
    "Stasis": "It cannot attack, be attacked, take damage or be destroyed, and does not shield its player. "
    "Stasis X counts down at each start of turn of the player who applied it.",
    "High-Tide": "With High-Tide N, you may pay N if you drew it this turn and have played no card since.",
    "Sequence": "With Sequence N, you may pay N if you have already played a card this turn.",
    "Burst": "With Burst N, you may pay N. Your total for its element then drops by half of N, rounded up.",
    "Recursion": "To play it from your hand, also vanquish souls from your graveyard or battlefield whose "
    "costs add up to at least its cost.",
    "Heavenborn": "To play it, also shuffle souls from your battlefield into your deck whose costs add up to "
    "at least its cost.",
}
_SIGNATURES = ("Burst", "High-Tide", "Stasis", "Sequence", "Heavenborn", "Recursion")
TERMS = {
    "Soul": "A card with attack and health, which stays on the battlefield until combat or an effect "
    "removes it.",
    "Swift": "A card that does what it says at once, and then goes to the graveyard.",
    "Constant": "A card that stays on the battlefield and keeps working. It cannot be attacked.",
    "Token": "A soul that is no card. It costs 0, shifts no devotion, and vanishes when it leaves the "
    "battlefield.",
    "Element": "Every card has one of six. Fire conflicts with Water, Earth with Wind, and Light with Dark.",
    **{
        element.title(): f"An element. Its signature keyword is {_SIGNATURES[pool]}. Its cards lower your "
        f"{ELEMENTS[pool ^ 1].title()} total by their cost."
        for pool, element in enumerate(ELEMENTS)
    },
    "Devotion": "What cards are paid with, shown for each element as available/total. Available devotion "
    "refills to the total as your turn starts.",
    "Total": "The most devotion that you can have available for an element, from 0 to 10. A card raises its "
    "own "
    "element's by 1, and lowers the conflicting one by its cost and the others by 1.",
    "Refill": "Make spent devotion available again, up to the total.",
    "Cost": "The number in a card's corner. Effects go by this printed cost, whatever was paid.",
    "Costliest": "With the highest printed cost. Of equals, the last to reach the graveyard.",
    "Play": "Pay for any card from your hand. A soul that an effect summons is not played.",
    "Cast": "Play a swift or a constant.",
    "Summon": "Put a soul on your battlefield, if it holds fewer than 8. A card summoned by an effect shifts "
    "your totals, and is not paid for.",
    "Enter": "Arrive on the battlefield, whether played or summoned.",
    "Attack": "A soul's first number, and the damage that it deals in a fight. A soul attacks once a turn.",
    "Health": "A soul's second number. Damage wears it down, and the table shows what is left.",
    "Life": "Each player starts with 30, and loses at 0. Only a match with a pack has an upper limit, of 99.",
    "Deal": "Do that much damage to a soul or a player. It is not an attack, so no soul shields against it.",
    "Damage": "It stays on a soul until it is healed, and takes life from a player.",
    "Heal": "Take that much damage off a soul. It never adds health.",
    "Gain": "Add to your life, or to a total of devotion. New devotion is not available until it refills.",
    "Give": "The change, such as +1/+2 to attack and health, lasts while the soul stays on the battlefield.",
    "Aura": "A continuous effect, such as “Your souls have +1/+1”. It lasts only while its card is in play.",
    "Trigger": "An effect that goes on the stack when something happens: “When…”, “As…” or “After…”. A soul "
    "sees those that are destroyed together with it.",
    "Once a turn": "You may use this effect of a constant once on each of your turns, for nothing.",
    "Turn": "Your devotion refills, you draw, and then you play cards and attack in any order.",
    "Stack": "Where effects wait to resolve: last in, first out.",
    "Destroy": "Send a card from the battlefield to the graveyard. That sets off Downfall. Stasis prevents "
    "it.",
    "Vanquish": "Send a card to the banished zone, for good. It is not destroyed, so there is no Downfall, "
    "and "
    "Stasis does not prevent it.",
    "Return": "Put a soul back in its owner's hand, without its damage and bonuses. There is no Downfall, "
    "and "
    "Stasis does not prevent it.",
    "Take back": "Move a soul from your graveyard to your hand.",
    "Free": "End a soul's Stasis at once, whoever applied it.",
    "Draw": "Take the top card of your deck. From an empty deck it costs 1 life, then 2, then 3, and so on.",
    "Enemy": "“Any enemy” is one of the opponent's souls, or the opponent.",
    "Opponent": "The other player. Their souls shield them from attacks, but not from effects.",
    "Random": "Picked by the dice. A random enemy soul is never one in Stasis.",
    "Hand": "It holds 8 cards. One more goes to the graveyard.",
    "Deck": "Exactly 40 cards, with at most 3 of a name. Its order is secret.",
    "Battlefield": "Where your cards are in play. It holds 8 souls and 4 constants.",
    "Graveyard": "Where destroyed cards and spent swifts lie. Anyone may look through it.",
    "Banished zone": "Where vanquished cards go. Nothing comes back from it.",
}


def keywords_in(text: str) -> list[str]:
    return [name for name in KEYWORDS if name in text]


def explained(text: str) -> list[str]:
    """A line for each keyword in a card's text, and for the words that a newcomer could not guess."""
    rare = [name for name in ("Vanquish", "Devotion") if name.lower() in text.lower()]
    return [f"{name}: {(KEYWORDS | TERMS)[name]}" for name in (*keywords_in(text), *rare)]
