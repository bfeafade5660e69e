"""What /card says of each piece, and of the Gem."""

from engine.core.game import Card
from engine.core.words import counted
from engine.soul_gems.content.board import KINDS, KNIGHT_DISTANCE, LETTERS, WHITE, WORD
from engine.soul_gems.content.numbers import Content
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import Guardian

_SECTION = "Pieces and the Gem"


def cards(content: Content) -> list[Card]:
    settings = Settings.usual(content.numbers)
    return [*(_piece(piece, settings) for piece in LETTERS[WHITE]), _gem(settings)]


def _piece(piece: str, settings: Settings) -> Card:
    numbers, value = settings.numbers, settings.value[piece]
    attack = numbers.attack_price * value
    prices = f"A move costs {value} + the distance, and an attack {attack} + the distance."
    if piece == "N":
        prices = f"A jump costs {numbers.jump_price}, and an attack {attack + KNIGHT_DISTANCE}."
    odds = ", ".join(f"{WORD[victim]} {settings.hit[piece][victim]:.0%}" for victim in LETTERS[WHITE])
    lines = [prices, f"A hit deals {value}. Its chance to hit: {odds}."]
    if piece in KINDS:
        reward = costs.reward(piece, settings)
        lines.append(
            f"A summon costs {costs.least_summon(piece, settings)} or more. In a Gem it pays "
            f"{numbers.income * value} SP an Upkeep, and capturing it earns {reward} SP."
        )
    facts = f"Value {value} · falls to {settings.health[piece]} damage"
    return Card(WORD[piece].lower(), WORD[piece].title(), _SECTION, facts, "\n".join(lines))


def _gem(settings: Settings) -> Card:
    numbers = settings.numbers
    cracks, mends = counted(numbers.cracks_to_break, "crack"), counted(numbers.mends_to_repair, "mend")
    lines = (
        f"Each Upkeep it pays {numbers.income} SP for each point of value inside it: "
        f"{costs.income(Guardian(), settings)} when full.",
        f"A strike at it costs {numbers.strike_price}, plus the value of its captives, minus the striker's. "
        "Each 6 on three dice is a crack.",
        f"A repair costs {numbers.repair_price} LP. Each 1 or 2 on three dice is a mend.",
    )
    return Card("gem", "Soul Gem", _SECTION, f"Broken by {cracks} · repaired by {mends}", "\n".join(lines))
