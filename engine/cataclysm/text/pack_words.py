"""What each word of a pack means, for the designers' page."""

from collections.abc import Mapping

from engine.cataclysm.content.packs import problems
from engine.cataclysm.content.schema import LASTING, POWERED
from engine.cataclysm.content.terrain import GROUND_NAMES, HEIGHTS
from engine.cataclysm.text.card_text import CONDITIONS, EFFECTS, SPECIALS, TARGETS, condition_meaning
from engine.core.words import listed


def _effect(kind: str) -> str:
    if kind in LASTING:
        meaning = f"Lasting: its bearer {condition_meaning(kind, 'N')}."
    else:
        meaning = EFFECTS[kind][0].format("(power)" if kind in POWERED else "N", tiles="N tiles")
    notes = (
        (True, f"Target: {listed(problems.TARGETS[kind], 'or')}."),
        (kind in problems.SMALL, f"N is at most {problems.MOST_SMALL}."),
        (kind in problems.REACT_ONLY, "Only on a REACT."),
        (kind in problems.OWN_TURN_ONLY, "Never on a REACT."),
        (kind in problems.NEED_DAMAGE, "It follows damage."),
    )
    return " ".join([meaning, *(note for applies, note in notes if applies)])


def _special(kind: str) -> str:
    notes = (
        (kind in problems.SMALL, f"N is at most {problems.MOST_SMALL}."),
        (kind in problems.LIMITS, f"Its limit L is at most {problems.LIMITS.get(kind, ('', 0))[1]}."),
        (kind in problems.FOR_ALLIES, "Heroes only."),
    )
    meaning = SPECIALS[kind].format(amount="N", limit="L", turns="L turns")
    return " ".join([meaning, *(note for applies, note in notes if applies)])


def words(section: str) -> Mapping[str, Mapping[str, str]]:
    match section:
        case "ability":
            targets = {target: text.format("its radius") for target, text in TARGETS.items()}
            return {
                "Targets": {"self": "Its user.", **targets},
                "Effects": {kind: _effect(kind) for kind in (*EFFECTS, *CONDITIONS)},
            }
        case "character":
            return {"Specials": {kind: _special(kind) for kind in SPECIALS}}
    return {"Tiles": {symbol: f"{GROUND_NAMES[height].title()}." for symbol, height in HEIGHTS.items()}}
