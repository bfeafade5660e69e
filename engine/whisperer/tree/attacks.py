"""The steps that attack: `charge` begins with the target and may send several souls; `attack` sends one."""

from itertools import combinations_with_replacement

from engine.core.contract import IllegalAction, Option, Step, Words
from engine.whisperer.content.cards import OVERWHELM
from engine.whisperer.rules import checks
from engine.whisperer.rules.actions import team_token
from engine.whisperer.rules.field import PLAYER, Field
from engine.whisperer.rules.souls import Soul

_MOST_TEAMS = 3
_LARGEST_TEAM = 4


def charge_step(field: Field, words: Words) -> Step | None:
    """None where the words need nothing more."""
    if not words:
        return _targets_step(field)
    if words[0] == PLAYER:
        return None
    defender = checks.read_defender(field, words[0])
    team = checks.read_team(field, words[1:])
    spare = _spare(field, team)
    prompt, title = f"Attack {defender.mark} with which?", f"Attack {defender.mark} with"
    if not team:
        singles = [(soul,) for soul in field.attackers()]
        options = [_team_option(each) for each in (*teams(field, defender), *singles)]
        refine = "Pick several souls" if len(spare) > 1 else ""
        return Step(tuple(options), len(spare) == 1, prompt, refine=refine, title=title)
    more = {soul.piece.mark: Option(soul.piece.mark, soul.label) for soul in spare}
    # A step offers a token once, so a soul with Flurry is picked again in a further step.
    commit = Option("", f"Attack {defender.mark}", final=True)
    prompt = f"{' + '.join(soul.mark for soul in team)} will attack {defender.label} in turn, until it falls."
    return Step(tuple(more.values()), True, prompt, commit, max(1, len(more)), title="Add attackers")


def attack_step(field: Field, words: Words) -> Step | None:
    if not words:
        return _attackers_step(field)
    if len(words) > 1 or words[0] == "all":
        return None
    soul = checks.read_attacker(field, words[0])
    options = [Option(defender.piece.mark, defender.title, final=True) for defender in field.defenders()]
    if field.reaches_player(soul):
        options.insert(0, Option(PLAYER, "Opponent", final=True))
    prompt = f"What does {soul.title} ({soul.stats}) attack?"
    return Step(tuple(options), prompt=prompt, title=f"What does {soul.mark} attack?")


def teams(field: Field, defender: Soul) -> list[tuple[Soul, ...]]:
    """The cheapest few groups whose blows destroy a soul, with none to spare."""
    needed, fatal = defender.health - field.settings.fatal, field.settings.fatal
    # Overwhelm goes last, where the most is left over.
    weak = sorted(
        (soul for soul in field.attackers() if 0 < soul.attack < needed),
        key=lambda soul: soul.traits & OVERWHELM,
    )
    found = {}
    for size in range(2, _LARGEST_TEAM + 1):
        for team in combinations_with_replacement(weak, size):
            if any(team.count(soul) > soul.attacks_left for soul in team):
                continue
            blows = [soul.attack for soul in team]
            if sum(blows) - min(blows) < needed <= sum(blows) and _lasts(team, defender.attack, fatal):
                losses = sum(soul.card.cost + 1 for soul in team if soul.health - defender.attack <= fatal)
                found[team_token(team)] = (losses, sum(blows), team)
        if len(found) >= _MOST_TEAMS:
            break
    return [team for _, _, team in sorted(found.values(), key=lambda each: each[:2])[:_MOST_TEAMS]]


def _lasts(team: tuple[Soul, ...], blow: int, fatal: int) -> bool:
    """Whether each soul that attacks again lives to do so."""
    return all(soul.health - blow * (team.count(soul) - 1) > fatal for soul in team)


def _spare(field: Field, team: tuple[Soul, ...]) -> list[Soul]:
    """A soul for each attack that the team leaves unused."""
    return [soul for soul in field.attackers() for _ in range(soul.attacks_left - team.count(soul))]


def _team_option(team: tuple[Soul, ...]) -> Option:
    return Option(team_token(team), " + ".join(soul.mark for soul in team), final=True)


def _targets_step(field: Field) -> Step:
    blows = _spare(field, ())
    if not blows:
        raise IllegalAction(checks.NO_ATTACKERS)
    options = [Option(PLAYER, "Attack opponent", final=True)] if field.raiders() else []
    options += [
        Option(soul.piece.mark, f"Attack {soul.mark}", final=len(blows) == 1)
        for soul in sorted(field.defenders(), key=lambda soul: soul.piece.slot)
    ]
    return Step(tuple(options), prompt="Attack what?", title="Attack")


def _attackers_step(field: Field) -> Step:
    souls = field.attackers()
    if not souls:
        raise IllegalAction(checks.NO_ATTACKERS)
    options = [Option(soul.piece.mark, soul.label) for soul in souls]
    if field.raiders():
        options.insert(0, Option("all", "All at the opponent", final=True))
    return Step(tuple(options), prompt="Attack with which soul?", title="Attack with which soul?")
