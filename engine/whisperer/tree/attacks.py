"""The steps that attack: `charge` begins with the target and may send several souls; `attack` sends one."""

from functools import partial
from itertools import combinations

from engine.core.contract import IllegalAction, Option, Step, Words
from engine.whisperer import actions
from engine.whisperer.cards import OVERWHELM
from engine.whisperer.effects.moves import Attack, Charge, Move, Raid, team_token
from engine.whisperer.field import PLAYER, Field
from engine.whisperer.forecast import forecast
from engine.whisperer.souls import Soul
from engine.whisperer.tree.options import opponent_label, option

_MOST_TEAMS = 3
_LARGEST_TEAM = 4


def charge_step(field: Field, words: Words) -> Step | None:
    """None where the words need nothing more."""
    if not words:
        return _targets_step(field)
    if words[0] == PLAYER:
        return None
    defender = actions.read_defender(field, words[0])
    team = actions.read_team(field, words[1:])
    spare = _spare(field, team)
    prompt, title = f"Which of your souls attack {defender.label}?", f"Attack {defender.mark} with"
    if not team:
        singles = [(soul,) for soul in field.attackers()]
        options = [_team_option(field, defender, each) for each in (*teams(field, defender), *singles)]
        refine = "Pick several souls" if len(spare) > 1 else ""
        return Step(tuple(options), len(spare) == 1, prompt, refine=refine, title=title)
    more = {soul.piece.mark: Option(soul.piece.mark, soul.label) for soul in spare}
    # A step offers a token once, so a soul with Flurry is picked again in a further step.
    commit = option("", f"Attack {defender.mark}", partial(forecast, field, _move(defender, team)))
    prompt = f"{' + '.join(soul.mark for soul in team)} will attack {defender.label} in turn, until it falls."
    return Step(tuple(more.values()), True, prompt, commit, max(1, len(more)), title="Add attackers")


def attack_step(field: Field, words: Words) -> Step | None:
    if not words:
        return _attackers_step(field)
    if len(words) > 1 or words[0] == "all":
        return None
    soul = actions.read_attacker(field, words[0])
    options = [
        option(defender.piece.mark, defender.label, partial(forecast, field, Attack(soul, defender)))
        for defender in field.defenders()
    ]
    if field.reaches_player(soul):
        options.insert(0, option(PLAYER, opponent_label(field), partial(forecast, field, Attack(soul))))
    prompt = f"What does {soul.title} ({soul.stats}) attack?"
    return Step(tuple(options), prompt=prompt, title=f"What does {soul.mark} attack?")


def teams(field: Field, defender: Soul) -> list[tuple[Soul, ...]]:
    """The cheapest few groups whose blows destroy a soul, with none to spare."""
    needed, fatal = defender.health - field.terms.fatal, field.terms.fatal
    # Overwhelm goes last, where the most is left over.
    weak = sorted(
        (soul for soul in _spare(field, ()) if 0 < soul.attack < needed),
        key=lambda soul: soul.traits & OVERWHELM,
    )
    found = {}
    for size in range(2, min(len(weak), _LARGEST_TEAM) + 1):
        for team in combinations(weak, size):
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


def _move(defender: Soul, team: tuple[Soul, ...]) -> Move:
    return Attack(team[0], defender) if len(team) == 1 else Charge(defender, team)


def _team_option(field: Field, defender: Soul, team: tuple[Soul, ...]) -> Option:
    label = team[0].label if len(team) == 1 else f"{' + '.join(soul.mark for soul in team)} together"
    return option(team_token(team), label, partial(forecast, field, _move(defender, team)))


def _targets_step(field: Field) -> Step:
    blows = _spare(field, ())
    if not blows:
        raise IllegalAction(actions.NO_ATTACKERS)
    options = (
        [option(PLAYER, "Attack the opponent", partial(forecast, field, Raid()))] if field.raiders() else []
    )
    for defender in field.defenders():
        token, label = defender.piece.mark, f"Attack {defender.title}"
        if len(blows) == 1:
            text = f"With {blows[0].label}."
            options.append(
                option(token, label, partial(forecast, field, Attack(blows[0], defender)), text=text)
            )
        else:
            note = f"It is {defender.stats}. Your souls can deal {sum(soul.attack for soul in blows)} in all."
            options.append(Option(token, label, note=note))
    return Step(tuple(options), prompt="Attack what?", title="Attack")


def _attackers_step(field: Field) -> Step:
    souls = field.attackers()
    if not souls:
        raise IllegalAction(actions.NO_ATTACKERS)
    options = [Option(soul.piece.mark, soul.label) for soul in souls]
    if field.raiders():
        options.insert(0, option("all", "All at the opponent", partial(forecast, field, Raid())))
    return Step(tuple(options), prompt="Attack with which soul?", title="Attack with which soul?")
