"""The match options: as the lobby offers them, and with the numbers as the rules use them."""

from collections.abc import Mapping

from msgspec import Struct

from engine.core.options import MatchOption, Preset, Value
from engine.soul_gems.content.board import LETTERS
from engine.soul_gems.content.numbers import Numbers
from engine.soul_gems.content.odds import attack_threshold, chance

NO_LIMIT = 64

OPTIONS = (
    MatchOption(
        "attacks",
        "Attacks",
        (
            Value("until-hit", "Until it hits"),
            Value("once", "Once a turn"),
            Value(
                "unlimited",
                "Unlimited",
                "If new pieces act at once, White has a 40% chance to win on turn 2.",
            ),
        ),
    ),
    MatchOption(
        "king-damage",
        "King damage",
        (
            Value("resets", "Resets after Battle"),
            Value(
                "lasts",
                "Lasts (house rule)",
                "If new pieces act at once it favours White, unless attacks are once a turn.",
                house_rule=True,
            ),
        ),
    ),
    MatchOption(
        "summons",
        "Summons an Upkeep",
        (Value("any", "Any number"), Value("3", "Up to three"), Value("2", "Up to two"), Value("1", "One")),
    ),
    MatchOption(
        "new-pieces",
        "New pieces",
        (
            Value("act", "Act at once"),
            Value("wait", "Wait a turn to fight"),
            Value("rest", "Wait a turn to move or fight"),
        ),
    ),
    MatchOption(
        "opening",
        "White's first pieces",
        (Value("free", "Fight like any others"), Value("truce", "Wait until turn 4 to fight")),
    ),
)
RECOMMENDED = {"summons": "2", "new-pieces": "rest", "opening": "truce"}
PRESETS = (
    Preset(
        "campaign",
        "Campaign",
        "Two summons a turn, and new pieces wait, so you see an attack coming.",
        RECOMMENDED,
    ),
    Preset(
        "duel",
        "Duel",
        "One summon a turn, which may move but not yet fight. Few pieces, and each one counts.",
        {"summons": "1", "new-pieces": "wait", "opening": "truce"},
    ),
    Preset(
        "ambush",
        "Ambush",
        "Any number of summons, which act at once: save up, then strike from nowhere.",
        {"summons": "any", "new-pieces": "act"},
    ),
)


class Settings(Struct, frozen=True, eq=False):
    """Made once for each edition. Caches know it by its identity, so each must have a limit."""

    numbers: Numbers
    value: Mapping[str, int]
    """By piece, in either colour."""
    health: Mapping[str, int]
    """The damage that captures a piece."""
    threshold: Mapping[str, Mapping[str, int]]
    """The highest roll that hits, by attacker and victim."""
    hit: Mapping[str, Mapping[str, float]]
    """The odds of one attack, by attacker and victim."""
    repeats: bool
    """A piece may attack again after a miss."""
    unlimited: bool
    """A piece may attack again after a hit."""
    king_damage_lasts: bool
    summons: int
    """The most in one Upkeep."""
    waits: bool
    """A piece cannot attack or help a Soul Steal in the turn that it is summoned or promoted."""
    rests: bool
    """Nor can it move."""
    truce: bool
    """White's pieces go on waiting until its fourth turn."""

    @classmethod
    def usual(cls, numbers: Numbers) -> "Settings":
        """With the default options, for what depends on the numbers alone."""
        return cls.of(numbers, {option.key: option.values[0].key for option in OPTIONS})

    @classmethod
    def of(cls, numbers: Numbers, options: Mapping[str, str]) -> "Settings":
        attacks, summons, new = options["attacks"], options["summons"], options["new-pieces"]
        value = {piece: n for army in LETTERS for piece, n in zip(army, numbers.values, strict=True)}
        victims = {**value, "K": None, "k": None}
        threshold = {
            piece: {victim: attack_threshold(value[piece], n, numbers) for victim, n in victims.items()}
            for piece in value
        }
        return cls(
            numbers=numbers,
            value=value,
            health=value | dict.fromkeys("Kk", numbers.king_health),
            threshold=threshold,
            hit={
                piece: {victim: float(chance(most, victim in "Kk")) for victim, most in row.items()}
                for piece, row in threshold.items()
            },
            repeats=attacks != "once",
            unlimited=attacks == "unlimited",
            king_damage_lasts=options["king-damage"] == "lasts",
            summons=NO_LIMIT if summons == "any" else int(summons),
            waits=new != "act",
            rests=new == "rest",
            truce=options["opening"] == "truce" and new != "act",
        )
