"""A match's numbers, as the guide and the lessons give them."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import asdict

from engine.core.data import read_text
from engine.core.words import counted, listed
from engine.soul_gems.content.board import SQUARES, WORD
from engine.soul_gems.content.numbers import Content, Numbers
from engine.soul_gems.content.odds import chance
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import Guardian

_NEIGHBOURS = 8


def guide(content: Content) -> str:
    settings = Settings.usual(content.numbers)
    return read_text("engine.soul_gems.text", "guide.md").format_map(figures(settings))


@lru_cache(maxsize=64)
def figures(settings: Settings) -> dict[str, object]:
    """It is shared: do not change it."""
    numbers = settings.numbers
    sp = f"{numbers.starting_sp} SP"
    return asdict(numbers) | {
        "if_standard": "" if numbers == Numbers() else " with the standard numbers",
        "first_purse": f"{numbers.starting_lp} LP" + (f" and {sp}" if numbers.starting_sp else ""),
        "first_sp": sp if numbers.starting_sp else "no SP",
        "full_income": costs.income(Guardian(), settings),
        "queen_summon": costs.least_summon("Q", settings),
        "queen_to_h3": costs.summon_costs("Q", 0, settings)[SQUARES["h3"]],
        "cracks": counted(numbers.cracks_to_break, "crack"),
        "king_killers": _king_killers(settings),
        "king_hits": listed(
            f"{round(90 * settings.hit[piece]['k'])} for a {WORD[piece]}" for piece in "QRKBNP"
        ),
        "steal_floor": ", and never less than nothing" if numbers.steal_price < _NEIGHBOURS else "",
        "steal_odds": _steal_odds(costs.MOST_THIEVES, settings, own=False),
        "recall_chance": costs.steal_threshold(1, settings, own=True),
        "recall_odds": _steal_odds(costs.MOST_RECALLERS, settings, own=True),
        **_battle_example(settings),
    }


def _steal_odds(most: int, settings: Settings, *, own: bool) -> str:
    odds = (chance(costs.steal_threshold(thieves, settings, own)) for thieves in range(1, most + 1))
    return listed((f"{float(each):.0%}" for each in odds), "or")


def _king_killers(settings: Settings) -> str:
    """Such as ", such as hits from a queen, a rook and two bishops"; "" if the pieces are too few."""
    squad = ""
    for piece in "QRBBRNN":
        squad += piece
        if costs.worth(squad, settings) >= settings.numbers.king_health:
            names = (
                f"two {WORD[kind]}s" if n > 1 else f"a {WORD[kind]}" for kind, n in Counter(squad).items()
            )
            return f", such as {'hits' if len(squad) > 1 else 'a hit'} from {listed(names)}"
    return ""


def _battle_example(settings: Settings) -> dict[str, str]:
    posts, target = {"R": "d1", "N": "e5", "P": "e6"}, SQUARES["d7"]
    prices = [costs.attack_cost(piece, SQUARES[post], target, settings) for piece, post in posts.items()]
    damage, health = [settings.value[piece] for piece in posts], settings.health["q"]
    result = "captures her" if sum(damage) >= health else f"is short of the {health} that would capture her"
    return {"example_price": _added(prices), "example_damage": f"{_added(damage)} damage {result}"}


def _added(terms: list[int]) -> str:
    return f"{' + '.join(map(str, terms))} = {sum(terms)}"
