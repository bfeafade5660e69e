"""Every card is played into the same position, and all that it changes is checked.

Seat 0 has a damaged Hermit Crab (A1, 1/2), and Ash Hound, Tusked Boar and Cloud Giant in the graveyard.
For a Heavenborn card that the crab cannot pay for, it also has a Reef Shark (A2).
Seat 1 has a Cloud Giant (B1, 6/6), a Paper Kite (B2, 2/3) and a Prism. Every die shows 1.
"""

import pytest
from msgspec.structs import replace

from engine.whisperer.content.cards import ELEMENTS
from engine.whisperer.rules.souls import standing
from engine.whisperer.text.card_text import combat_keywords
from tests.engine.whisperer.support import CONTENT, duel
from tests.support import loaded

# card: (what follows its name in the action, then further actions; what is different afterwards)
# A soul shows its keywords' initials and its Stasis. "+card" puts a card in hand, and "-" is a soul gone.
CASES = {
    "cinder-imp": ("", "a2=2/1R"),
    "ember-moth": ("; attack a2 b1; aim player", "b1=6/5 foe=29"),
    "spark": ("b1", "b1=6/4"),
    "ash-hound": ("", "a2=3/2"),
    "torchbearer": ("b2", "a2=2/2 b2=2/2"),
    "salamander": ("burst", "a2=4/3 fire=6/8"),
    "fireball": ("burst player", "foe=26 fire=6/8"),
    "forge-smith": ("a1", "a1=3/2 a2=3/4"),
    "blazing-ram": ("burst", "a2=5/4O fire=5/7"),
    "twinflame-duelist": ("", "a2=3/5F"),
    "phoenix": ("; attack a2 b1", "a2=3/2 b1=6/1"),
    "magma-titan": ("burst", "a2=7/7O fire=3/6"),
    "cinder-drake": ("burst", "a2=6/7 b1=6/4 b2=2/1 fire=3/6"),
    "wildfire": ("burst", "b1=6/4 b2=2/1 foe=28 fire=5/7"),
    "kindle": ("", "hand=1 fire=6/10"),
    "war-drum": ("", "a1=2/2 constants=1"),
    "watchmans-brazier": ("; use watchmans-brazier b2", "b2=2/2 constants=1"),
    "powder-keg": ("; attack a2 b1", "b1=6/4 b2=2/2 foe=28"),
    "battle-fury": ("a1", "a1=4/3O"),
    "volcano": ("; end", "b1=6/4 foe=28 constants=1 foe_hand=1"),
    "kettle-spirit": ("; +dragonfly; dragonfly", "a2=2/3 a3=2/3F fire=6/9 water=6/6 earth=7/7 dark=6/6"),
    "reef-minnow": ("high-tide; attack a2 b1", "b1=6/5 hand=1 water=7/9"),
    "hermit-crab": ("", "a2=1/3"),
    "ripple": ("high-tide player", "foe=29 hand=1 water=7/9"),
    "pearl-diver": ("high-tide", "a2=2/1 hand=1 water=6/9"),
    "glimmer-eel": ("high-tide", "a2=3/3 water=7/9"),
    "undertow": ("high-tide b1", "b1=- foe_hand=1 water=7/9"),
    "moon-jelly": ("high-tide", "a2=3/4S water=6/9"),
    "reef-shark": ("high-tide", "a2=5/4 water=5/9"),
    "ancient-turtle": ("; attack a2 b2; end", "a2=3/6 b2=- foe_hand=1"),
    "bottled-message": ("high-tide", "hand=2 water=5/9"),
    "tidecaller": ("; +bottled-message; bottled-message", "a2=4/5 hand=2"),
    "kraken": ("high-tide b2", "a2=6/6 b2=- foe_hand=1 water=3/9"),
    "great-whale": ("high-tide", "a2=6/7O water=4/9"),
    "tidal-wave": ("high-tide", "b1=6/3 b2=- water=5/9"),
    "coral-throne": ("; +iron-snail; iron-snail", "a1=2/3 a2=2/4 constants=1"),
    "wishing-well": ("; use wishing-well a1", "a1=2/3 constants=1"),
    "lighthouse": ("; end; end", "hand=2 foe_hand=1 constants=1"),
    "frostbite": ("b1", "b1=6/3z1"),
    "corsair-sloop": ("high-tide", "a2=4/6S water=4/9"),
    "sailors-anchor": ("; +spark; spark player", "life=33 foe=28 constants=1 water=5/9 wind=7/7 dark=6/6"),
    "seahorse-herald": ("", "a2=2/2 water=6/10 wind=7/8"),
    "acorn-sprite": ("; attack a2 b1", "a2=1/1 b1=6/5"),
    "stone-beetle": ("", "a2=3/3z2"),
    "iron-snail": ("", "a2=2/4"),
    "slumbering-bear": ("", "a2=5/5z2"),
    "bramble-hedgehog": ("; attack a2 b1", "b1=6/2"),
    "amber-prison": ("b1", "b1=6/6z2 hand=1"),
    "rockfall": ("b1", "b1=6/1"),
    "creeping-toadstool": ("; end", "a2=2/4 foe_hand=1"),
    "tusked-boar": ("", "a2=5/6O"),
    "basilisk": ("b2", "a2=3/4 b2=2/3z2"),
    "elder-oak": ("", "a1=1/3 a2=4/6"),
    "buried-colossus": ("", "a2=7/7Oz2"),
    "walking-mountain": ("", "a2=8/8O b1=6/6z1 b2=2/3z1"),
    "earthquake": ("", "a1=- b1=6/2 b2=- life=28 foe=28"),
    "barkskin": ("a1", "a1=2/5"),
    "standing-stones": (
        "; +ripple; ripple player; end",
        "life=31 foe=29 hand=1 foe_hand=1 constants=1 fire=7/7",
    ),
    "sands-of-time": ("; use sands-of-time b1", "b1=6/6z1 constants=1"),
    "rampart": ("", "a1=1/4 constants=1"),
    "deep-miner": ("", "a2=2/3 hand=1"),
    "grove-stag": ("", "a2=3/4 earth=5/10 wind=5/6 fire=7/8"),
    "spring-thaw": ("a1; +stone-beetle; stone-beetle; +spring-thaw; spring-thaw a2", "a1=3/4 a2=5/5"),
    "darting-sparrow": ("", "a2=2/2S"),
    "dandelion-seed": ("", "a2=1/2 wind=8/9"),
    "tailwind": ("a1", "a1=2/2 hand=1"),
    "paper-kite": ("; +paper-kite; paper-kite sequence", "a2=2/3 a3=2/3 wind=5/10"),
    "dragonfly": ("", "a2=2/3F"),
    "gale-archer": ("b1; +gale-archer; gale-archer sequence b1", "a2=3/2 a3=3/2 b1=6/4 wind=3/10"),
    "thunderbolt": ("b1; +thunderbolt; thunderbolt sequence player", "b1=6/2 foe=26 wind=4/10"),
    "storm-hawk": ("; +storm-hawk; storm-hawk sequence", "a2=3/3RS a3=3/3RS wind=1/10"),
    "wind-chime": ("; +iron-snail; iron-snail", "a2=2/4 a3=2/4"),
    "cloud-giant": ("", "a2=6/6"),
    "cyclone": ("", "b1=- b2=- foe_hand=2"),
    "windmill": ("; +dragonfly; dragonfly; use windmill", "a2=2/3F constants=1 wind=6/10"),
    "watchful-owl": ("", "a2=4/4 hand=1"),
    "fan-dancer": ("", "a2=3/4F"),
    "featherstep": ("a1", "a1=3/4S"),
    "drifting-balloon": ("; attack a2 b1", "a2=1/1 a3=1/1 b1=6/4"),
    "thunder-roc": ("", "a2=6/8F"),
    "compass-rose": ("; +iron-snail; iron-snail", "a2=2/4R constants=1 fire=7/7"),
    "thunderhead": ("; +iron-snail; iron-snail", "a2=2/4 b1=6/5 constants=1"),
    "second-wind": ("", "hand=2"),
    "highland-piper": ("; +spark; spark player; +iron-snail; iron-snail", "a2=3/4 a3=1/1 a4=2/4 foe=28"),
    "candle-acolyte": ("", "a2=1/2 life=32"),
    "dawn-dove": ("; attack a2 b1", "a1=2/3 b1=6/4"),
    "shield-squire": ("", "a2=2/4"),
    "lantern-pilgrim": ("", "a2=1/2 hand=1"),
    "cherub": ("a1", "a1=3/3 hand=1"),
    "valkyrie": ("a1 a2", "a1=6/6R a2=-"),
    "seraph": ("b1 a2", "a2=6/7 b1=- banished=1"),
    "unicorn": ("a2", "a2=6/7 life=33 hand=1"),
    "blessing": ("a1", "a1=3/5"),
    "judgement": ("b1", "b1=- banished=1"),
    "sunbeam": ("b1", "b1=6/3 life=32"),
    "temple-lion": ("", "a1=2/2 a2=5/5"),
    "healers-chalice": ("; use healers-chalice a1", "a1=1/3 life=31 constants=1"),
    "bell-ringer": ("", "a2=2/3 a3=1/1"),
    "golden-banner": ("", "a1=2/3 a2=2/2 constants=1"),
    "harpist": ("; +revelation; revelation", "a2=4/5 life=34 hand=2"),
    "prism": ("; +spark; spark player", "foe=28 constants=1 light=4/10 water=7/8 dark=4/5"),
    "daybreak": ("", "b1=6/3 b2=- life=34"),
    "paladin": ("; attack a2 b2", "a2=4/3 b2=- life=32"),
    "revelation": ("", "hand=2 life=34"),
    "key-of-release": ("prism", "hand=1 banished=1"),
    "grave-rat": ("", "a2=2/1 graveyard=5"),
    "vampire-bat": ("; end; end; attack a2 player", "a2=2/2S life=31 foe=28 hand=1 foe_hand=1"),
    "rattlebones": ("; attack a2 b1", "a2=1/1 b1=6/4"),
    "carrion-crow": ("; attack a1 b1", "a1=- a2=3/3 b1=6/5"),
    "widow-spider": ("; attack a2 b1", "b1=6/4 b2=-"),
    "ghoul": ("ash-hound", "a2=4/3 banished=1"),
    "wraith": ("tusked-boar", "a2=4/5S banished=1"),
    "reaper": ("b1 cloud-giant", "a2=5/5 b1=- banished=1"),
    "lich-king": ("cloud-giant", "a2=5/5 a3=3/2 banished=1 graveyard=1"),
    "bone-dragon": ("cloud-giant ash-hound", "a2=8/9O banished=2"),
    "nightshade": ("b1", "b1=3/3"),
    "assassins-dagger": ("b1", "b1=-"),
    "sinister-pact": ("", "hand=2 life=27"),
    "raise-the-dead": ("", "a2=5/6O graveyard=3"),
    "gravedigger": ("", "a2=3/3 hand=1 graveyard=2"),
    "witchs-cauldron": ("; attack a1 b1", "a1=- b1=6/5 life=31 foe=29 constants=1"),
    "eclipse": ("", "b1=5/6 b2=1/3 constants=1"),
    "black-cat": ("; +shield-squire; shield-squire", "a2=2/3 a3=2/4 dark=6/9"),
    "plague": ("", "a1=- b1=2/2 b2=-"),
    "blood-rite": ("a1", "a1=- hand=2"),
    "night-stalker": ("; attack a2 b2", "a2=4/2 b2=- foe=29"),
}


def seen(state):
    """What is always compared."""
    own, foe = state.sides
    facts = {
        "life": own.life,
        "foe": foe.life,
        "hand": len(own.hand),
        "foe_hand": len(foe.hand),
        "banished": len(own.banished + foe.banished),
        "constants": sum(piece.seat == 0 and not piece.slot for piece in state.pieces),
    }
    for soul in standing(CONTENT.by_id, state.pieces):
        initials = "".join(keyword[0] for keyword in combat_keywords(soul.card, soul.traits))
        facts[soul.piece.mark] = soul.stats + initials + f"z{max(soul.piece.stasis)}" * soul.in_stasis
    return {name: str(value) for name, value in facts.items()}


def details(state):
    """What is compared where a case names it."""
    own = state.sides[0]
    pools = {element: f"{own.available[pool]}/{own.total[pool]}" for pool, element in enumerate(ELEMENTS)}
    return pools | {"graveyard": str(len(own.graveyard))}


@pytest.mark.parametrize("card", CONTENT.cards, ids=lambda card: card.id)
def test_card(card):
    script, changes = CASES[card.id]
    own = "hermit-crab-1" + " reef-shark" * (card.heavenborn and card.cost > 1)
    graveyard = "ash-hound tusked-boar cloud-giant"
    match = duel(own, "cloud-giant paper-kite prism", hand=card.id, fresh=card.id, graveyard=graveyard)
    rules, state = match.edition.rules, match.state
    before = seen(state) | {"hand": "0"}
    for action in f"{card.id} {script}".split("; "):
        if action.startswith("+"):
            own_side = replace(state.sides[0], hand=(*state.sides[0].hand, action[1:]))
            state = replace(state, sides=(own_side, state.sides[1]))
        else:
            state = rules.apply(
                state, state.active, rules.parse(state, state.active, action), loaded(*[1] * 20)
            )
    expected = before | dict(change.split("=") for change in changes.split())
    named = {name: value for name, value in details(state).items() if name in expected}
    assert seen(state) | named == {name: value for name, value in expected.items() if value != "-"}
