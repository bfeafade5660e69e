"""Rules text, written from the data so that it cannot drift from what happens."""

from collections.abc import Iterable

from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.content.schema import (
    LASTING,
    MICROS,
    SKILLS,
    Ability,
    Character,
    Content,
    Effect,
    Special,
)
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.state import Condition, Fighter
from engine.cataclysm.text.keywords import KEYWORDS
from engine.core.game import Card, slug
from engine.core.words import counted, listed

_FRACTIONS = {25: "¼ ", 50: "½ ", 75: "¾ ", 100: ""}
_PERCENTAGES = ("weaken", "expose", "empower", "guard")
CONDITIONS = {
    "burn": "loses {} HP at the start of its turn, past any shield",
    "regen": "recovers {} more HP at the start of its turn",
    "slow": "pays {} more Will for a move",
    "weaken": "deals {}% less damage",
    "expose": "takes {}% more damage",
    "empower": "deals {}% more damage",
    "guard": "takes {}% less damage",
    "sap": "prays for {} less Will",
    "inspire": "prays for {} more Will",
}
EFFECTS = {
    "damage": ("Deals {} damage.", "{} damage"),
    "heal": ("Heals {} HP.", "heals {}"),
    "shield": ("Gives a shield of {}.", "shield {}"),
    "push": ("Pushes it {tiles} away.", "push {}"),
    "pull": ("Pulls it {tiles} closer.", "pull {}"),
    "retreat": ("You fall back {tiles} from the enemy.", "fall back {}"),
    "leech": ("You heal {}% of the HP it loses.", "heals you {}%"),
    "execute": ("Deals {}% more to a target at half HP or less.", "+{}% at half HP"),
    "parry": ("The ability deals {}% less damage to you.", "{}% less damage"),
    "bleed": ("You lose {} HP.", "lose {} HP"),
    "surge": ("You gain {} Will.", "gain {} Will"),
    "pierce": ("Ignores shields.", "ignores shields"),
    "leap": ("You leap to the nearest free tile beside it.", "leap beside it"),
    "blink": ("You blink there.", "blink"),
    "swap": ("You change places.", "change places"),
    "cleanse": ("Ends every harmful effect.", "cleanses"),
    "focus": ("Your next damaging card this turn is a critical.", "next card is a critical"),
    "echo": (
        "The base damage of the last card you cast this turn is added to the next one you cast this turn.",
        "adds the last card's Power to the next",
    ),
    "rewind": (
        "You blink to where you stood when the previous rotation ended.",
        "blink to last rotation's tile",
    ),
    "cover": ("You take the ability's damage in its place.", "take an ally's damage"),
}
"""Each as a sentence, and in brief."""
TARGETS = {
    "enemy": "One enemy.",
    "ally": "You or an ally.",
    "area": "Every enemy you see within {} of a tile.",
    "enemies": "Every enemy in reach and sight.",
    "allies": "You and every ally in reach and sight.",
    "tile": "A free tile.",
}
_TRIGGERS = {"self": "you", "ally": "an ally", "either": "you or an ally"}
SPECIALS = {
    "luck": "A Pray roll totalling {limit} or less gains {amount} Will.",
    "bulwark": "Allies beside you take {amount}% less damage from hits.",
    "vantage": "You deal +{amount} damage for each level that you stand above your target.",
    "aura": "At the start of your turn, each ally within Reach {limit} and in sight heals {amount} HP.",
    "flank": "You deal {amount}% more damage to an enemy that has one of your allies beside it.",
    "rage": "At half HP or less you deal {amount}% more damage.",
    "kindle": "Whoever you hit gains Burn {amount} for {turns}.",
    "armour": "Every hit on you deals {amount} less damage, but at least 1.",
    "stride": "Your move costs {amount} less Will, but at least 1.",
}


def condition_name(kind: str, amount: int) -> str:
    return f"{kind.title()} {amount}{'%' if kind in _PERCENTAGES else ''}"


def condition_text(condition: Condition) -> str:
    return f"{condition_name(condition.kind, condition.amount)} for {counted(condition.turns, 'turn')}"


def condition_meaning(kind: str, amount: int | str) -> str:
    return CONDITIONS[kind].format(amount)


def points_text(points: Iterable[tuple[str, int]]) -> str:
    return ", ".join([f"{name.title()} +{count}" for name, count in points])


def rewind_text(talent: Ability, fighter: Fighter) -> str:
    text = f"{talent.name} leads back to {NAMES[fighter.anchor]}"
    return f"{text}, so it works only from another tile." if fighter.anchor == fighter.tile else f"{text}."


def special_text(special: Special) -> str:
    return SPECIALS[special.kind].format(
        amount=special.amount, limit=special.limit, turns=counted(special.limit, "turn")
    )


def ability_facts(ability: Ability) -> str:
    facts = [ability.school, "REACT" if ability.trigger else "", f"{ability.cost} Will"]
    facts += [
        f"{name} {value}" for name, value in (("Power", ability.power), ("Reach", ability.reach)) if value
    ]
    return " · ".join(filter(None, facts))


def ability_text(ability: Ability) -> str:
    if ability.trigger:
        whom = {"enemy": " on the attacker", "ally": " on the one attacked"}.get(ability.target, "")
        opening = f"Use it{whom} when an enemy ability would affect {_TRIGGERS[ability.trigger]}."
    elif ability.effect("swap"):
        opening = "An ally."
    else:
        opening = TARGETS.get(ability.target, "").format(ability.radius)
    return " ".join([opening, *(_sentence(ability, effect) for effect in ability.effects)]).strip()


def _sentence(ability: Ability, effect: Effect) -> str:
    if effect.kind in LASTING:
        meaning = condition_meaning(effect.kind, effect.amount)
        return f"{effect.kind.title()} for {counted(effect.turns, 'turn')}: {meaning}."
    if effect.kind == "parry" and ability.target == "ally":
        return f"The ability deals {effect.amount}% less damage to it."
    return EFFECTS[effect.kind][0].format(
        effect.amount or _formula(ability), tiles=counted(effect.amount, "tile")
    )


def _formula(ability: Ability) -> str:
    skills = ability.school if len(ability.skills) == 1 else f"({ability.school})"
    return (
        f"{ability.power} + {_FRACTIONS[ability.scaling]}{skills}" if ability.scaling else str(ability.power)
    )


def brief(settings: Settings, fighter: Fighter, ability: Ability) -> str:
    """What an ability does in a fighter's hands, in a few words."""
    parts = [_in_brief(settings, fighter, ability, effect) for effect in ability.effects]
    return _one_line(ability, parts + _kindled(settings, fighter, ability))


def printed_brief(ability: Ability) -> str:
    parts = [
        condition_name(each.kind, each.amount) + (f" for {each.turns} turns" if each.turns > 1 else "")
        if each.kind in LASTING
        else EFFECTS[each.kind][1].format(each.amount or _formula(ability))
        for each in ability.effects
    ]
    return _one_line(ability, parts)


def _one_line(ability: Ability, parts: list[str]) -> str:
    spread = {"area": f"area {ability.radius}", "enemies": "all enemies", "allies": "all allies"}
    parts += [spread.get(ability.target, ""), f"Reach {ability.reach}" if ability.reach else ""]
    text = ", ".join(filter(None, parts))
    if ability.trigger:
        return f"REACT for {_TRIGGERS[ability.trigger]}: {text}"
    return text[0].upper() + text[1:]


def _kindled(settings: Settings, fighter: Fighter, ability: Ability) -> list[str]:
    """The Burn that a Special adds to a hit, unless the ability's own is as strong."""
    amount, burn = settings.special(fighter, "kindle"), ability.effect("burn")
    own = stats.strength(fighter, ability, burn) if burn else 0
    return [condition_name("burn", amount)] if amount > own and ability.effect("damage") else []


def _in_brief(settings: Settings, fighter: Fighter, ability: Ability, effect: Effect) -> str:
    if effect.kind in LASTING:
        return condition_name(effect.kind, stats.strength(fighter, ability, effect))
    template = EFFECTS[effect.kind][1]
    if effect.kind == "damage":
        rage = settings.special(fighter, "rage") if stats.is_bloodied(settings, fighter) else 0
        return template.format(stats.own_damage(fighter, ability, rage))
    return template.format(stats.strength(fighter, ability, effect))


def character_facts(character: Character) -> str:
    skills = [f"{skill.title()} {count}" for skill in SKILLS if (count := character.skill_points(skill))]
    return " · ".join([f"{character.hp} base HP", f"HP+ {character.recovery}", *skills])


def talent_text(talent: Ability) -> str:
    return f"{talent.name} ({ability_facts(talent).replace(' · ', ', ')}): {ability_text(talent)}"


def builds_text(content: Content, character: Character) -> list[str]:
    names = {ability.id: ability.name for ability in content.abilities}
    return [
        f"Try: {', '.join(names[card] for card in build.cards)}, "
        f"with points in {listed(micro.title() for micro in dict.fromkeys(build.growth))}."
        for build in character.builds
    ]


def keywords(content: Content) -> list[Card]:
    lasting = "Its bearer {}. It counts down as its bearer's turns end, and two of a kind do not add up."
    terms = [
        (kind.title(), "Lasting effect", lasting.format(condition_meaning(kind, "N"))) for kind in CONDITIONS
    ]
    for index, micro in enumerate(MICROS):
        terms.append(
            (
                micro.title(),
                f"Micro proficiency of {SKILLS[index // 3].title()}",
                f"{stats.micro_texts(content.discounts_at)[index]}.",
            )
        )
    height = (
        f"With height=damage, a hit deals {content.height_percent}% more for each level that its attacker "
        f"stands above the target, and as much less for each level below, up to {stats.MOST_LEVELS} levels."
    )
    terms.append(("High ground", "Keyword", height))
    terms += [(name, "Keyword", text) for name, text in KEYWORDS.items()]
    return [Card(f"keyword-{slug(name)}", name, "Keywords", facts, text) for name, facts, text in terms]


def cards(content: Content) -> list[Card]:
    found = []
    for each in content.characters:
        special = f"{each.special.name} (Special): {special_text(each.special)}"
        lines = [
            *filter(None, [each.story]),
            special,
            *map(talent_text, each.talents),
            *builds_text(content, each),
        ]
        text = "\n".join([*lines, f"With height=reach, {each.flat_hp} base HP."] if each.flat_hp else lines)
        heading = "Villains" if each.villain else "Heroes"
        found.append(Card(each.id, each.full_name, heading, character_facts(each), text))
    for ability in sorted(content.abilities, key=lambda ability: bool(ability.trigger)):
        found.append(
            Card(ability.id, ability.name, ability.section, ability_facts(ability), ability_text(ability))
        )
    for each in content.characters:
        for talent in each.talents:
            facts = f"{each.name}'s {ability_facts(talent)}"
            found.append(Card(talent.id, talent.name, "Talents", facts, ability_text(talent)))
    return found + keywords(content)
