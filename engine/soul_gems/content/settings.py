"""The match options: as the lobby offers them, and as the rules use them."""

from collections.abc import Mapping

from msgspec import Struct

from engine.core.options import MatchOption, Preset, Value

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
                "It favours White, unless attacks are once a turn.",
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


class Settings(Struct, frozen=True, gc=False):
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
    def of(cls, options: Mapping[str, str]) -> "Settings":
        attacks, summons, new = options["attacks"], options["summons"], options["new-pieces"]
        return cls(
            repeats=attacks != "once",
            unlimited=attacks == "unlimited",
            king_damage_lasts=options["king-damage"] == "lasts",
            summons=NO_LIMIT if summons == "any" else int(summons),
            waits=new != "act",
            rests=new == "rest",
            truce=options["opening"] == "truce" and new != "act",
        )
