"""Plans for taking a piece within a turn."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from engine.soul_gems.content.board import (
    TOUCHING,
    armies,
    king_of,
    mask_of,
    shelter,
    squares_in,
    steps_to_promote,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.forces import Forces, Post
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.race import turns_to_win
from engine.soul_gems.rules.search.chances import all_land, enough_land
from engine.soul_gems.rules.state import MAIN_1, State

_PROMOTION = 160
_LONG_GAME = 8


class Blow(Struct, frozen=True, gc=False):
    post: Post
    target: int


class Capture(Struct, frozen=True, gc=False):
    target: int
    blows: tuple[Blow, ...]
    """In the order to strike them. For a Soul Steal, the pieces to bring alongside."""
    chance: float
    outlay: float
    """What it is expected to spend."""
    gain: float = 0
    steal: bool = False


def prizes(state: State, style: Style, settings: Settings, among: int = -1) -> dict[int, float]:
    """What capturing each enemy but the King is worth."""
    horizon = min(
        1.0, turns_to_win(state, 0, settings) / _LONG_GAME, turns_to_win(state, 1, settings) / _LONG_GAME
    )
    each = (0 if state.me.broken else settings.numbers.capture_reward) + style.greed * horizon
    king, board, worths = king_of(state.board, 1 - state.mover), state.board, {}
    for square in squares_in(armies(board)[1 - state.mover] & among & ~state.resisted & ~(1 << king)):
        piece = board[square]
        worths[square] = settings.value[piece] * each + style.siege * (shelter(king) >> square & 1)
        worths[square] += style.rivalry * (piece in "Qq")
        if piece in "Pp" and (steps := steps_to_promote(piece, square)) <= 3:
            blocked = board[square + (8 if piece == "P" else -8)] != "."
            worths[square] += _PROMOTION / (5 if blocked or steps == 3 else 1)
    return worths


class Approach(Struct, frozen=True, gc=False):
    """How a squad is picked."""

    heavy: bool = False
    """The hardest hitters choose their lines first, where otherwise the cheapest damage does."""
    gone: int = 0
    """Enemies that will have been captured already."""
    removable: int = 0
    """Enemies that a line may cross, as they could be captured first."""
    queen_barred: int = 0


_DIRECT = Approach()


def _rank(post: Post, needed: int, settings: Settings, heavy: bool) -> float:
    """The lower, the sooner a post is filled."""
    damage = settings.value[post.unit.piece]
    if settings.unlimited:
        one_hit = post.effort - post.travel - post.unit.burden
        return post.effort + one_hit * (ceil(needed / damage) - 1)
    return post.effort / min(damage, needed) ** (4 if heavy else 1)


def squad(forces: Forces, settings: Settings, target: int, approach: Approach = _DIRECT) -> list[Blow]:
    """Claim units that between them deal enough damage; none, if there are too few."""
    state = forces.state
    needed = settings.health[state.board[target]] - state.damage_on(target)
    blows: list[Blow] = []
    units = forces.distinct_units()
    while needed > 0:
        posts = []
        for unit in units:
            barred = approach.queen_barred if unit.piece in "Qq" else 0
            if post := forces.attack_post(unit, target, approach.gone, approach.removable, barred):
                posts.append(post)
        if not posts:
            return []
        best = min(posts, key=lambda post: _rank(post, needed, settings, approach.heavy))
        forces.claim(best)
        hits = ceil(needed / settings.value[best.unit.piece]) if settings.unlimited else 1
        blows += [Blow(best, target)] * hits
        needed -= settings.value[best.unit.piece] * hits
        units = [post.unit for post in posts if post.unit in forces.units]
    # The long shots go first, so that little is wasted if they will not land.
    return sorted(blows, key=lambda blow: settings.value[blow.post.unit.piece])


def clear_and_strike(forces: Forces, settings: Settings, target: int, approach: Approach) -> list[Blow]:
    """A squad, and before it the blows that capture whatever screens the target from it."""
    blows, sweeps = squad(forces, settings, target, approach), list[Blow]()
    for screen in sorted({screen for blow in blows for screen in squares_in(blow.post.screens)}):
        sweep = squad(forces, settings, screen, Approach(gone=mask_of(blow.target for blow in sweeps)))
        if not sweep:
            return []
        sweeps += sweep
    return sweeps + blows


def posts_of(raid: Capture) -> list[Post]:
    return list({blow.post.square: blow.post for blow in raid.blows}.values())


def weighed(state: State, settings: Settings, target: int, blows: list[Blow], purse: float) -> Capture:
    travel = sum({blow.post.square: blow.post.travel for blow in blows}.values())
    tries = [
        (
            costs.attack_cost(piece, blow.post.square, blow.target, settings),
            settings.hit[piece][state.board[blow.target]],
        )
        for blow in blows
        for piece in (blow.post.unit.piece,)
    ]
    if settings.repeats:
        chance = all_land(tries, purse - travel)
        return Capture(
            target, tuple(blows), chance, travel + chance * sum(cost / odds for cost, odds in tries)
        )
    outlay = travel + sum(cost for cost, _ in tries)
    chance = float(outlay <= purse)
    for victim in {blow.target for blow in blows}:
        dealt = [
            (settings.value[b.post.unit.piece], t[1])
            for b, t in zip(blows, tries, strict=True)
            if b.target == victim
        ]
        chance *= enough_land(dealt, settings.health[state.board[victim]] - state.damage_on(victim))
    return Capture(target, tuple(blows), chance, outlay)


def capture(forces: Forces, settings: Settings, target: int, prize: float, purse: float) -> Capture | None:
    """The better of attacking a piece and stealing it, if either gains anything."""
    state, found = forces.state, []
    blows = squad(forces.fork(), settings, target)
    # Where new pieces wait, the first queen to fall decides most matches, so she is worth digging for.
    if not blows and state.board[target] in "Qq" and settings.waits:
        removable = forces.enemies & ~state.resisted & ~(1 << king_of(state.board, 1 - state.mover))
        blows = clear_and_strike(forces.fork(), settings, target, Approach(True, removable=removable))
    if blows:
        raid = weighed(state, settings, target, blows, purse)
        burden = sum(post.unit.burden for post in posts_of(raid))
        found.append(replace(raid, gain=raid.chance * prize - raid.outlay - burden))
    if state.phase <= MAIN_1 and prize > 50 and (steal := theft(forces.fork(), target, prize, purse)):
        found.append(steal)
    return max((raid for raid in found if raid.gain > 0), key=lambda raid: raid.gain, default=None)


def theft(forces: Forces, target: int, prize: float, purse: float) -> Capture | None:
    """Claim units to bring alongside a piece, for as long as each is worth what it adds to a Soul Steal."""
    state = forces.state
    beside = TOUCHING[target] & armies(state.board)[state.mover] & ~state.waiting
    # Pieces already alongside stay there, but may have been claimed by a plan that moves them.
    staying = [unit for unit in forces.units if unit.origin >= 0 and beside >> unit.origin & 1]
    forces.units = [unit for unit in forces.units if unit not in staying]
    touching, posts = len(staying), list[Post]()
    while touching < costs.MOST_THIEVES:
        offers = filter(None, (forces.touch_post(unit, target) for unit in forces.distinct_units()))
        post = min(offers, key=lambda post: post.effort, default=None)
        if post is None or post.effort > prize / (100 / forces.settings.numbers.steal_chance) + 2:
            break
        price = 2 * costs.steal_cost(touching + 1, forces.settings)
        if sum(other.travel for other in posts) + post.travel + price > purse:
            break
        forces.claim(post)
        posts.append(post)
        touching += 1
    each, travel = costs.steal_cost(touching, forces.settings), sum(post.travel for post in posts)
    if not touching or state.me.lp < each or state.me.sp < each + travel:
        return None
    chance = costs.steal_odds(touching, forces.settings)
    gain = chance * prize - 2 * each - sum(post.effort for post in posts)
    return Capture(target, tuple(Blow(post, target) for post in posts), chance, travel + 2 * each, gain, True)


def lasting_hit(forces: Forces, settings: Settings, style: Style, purse: float) -> Capture | None:
    """Where damage to the King lasts: the one hit on it that gains most."""
    state, best = forces.state, None
    king = king_of(state.board, 1 - state.mover)
    each = style.greed * (1 + state.damage_on(king) / settings.numbers.king_health)
    for unit in forces.distinct_units():
        if post := forces.attack_post(unit, king):
            raid = weighed(
                replace(state, damage=((king, settings.numbers.king_health - 1),)),
                settings,
                king,
                [Blow(post, king)],
                purse,
            )
            gain = raid.chance * each * settings.value[unit.piece] - raid.outlay - unit.burden
            if gain > (best.gain if best else 0):
                best = replace(raid, gain=gain)
    return best


def best_captures(
    forces: Forces, settings: Settings, style: Style, purse: float, most: int = 64
) -> list[Capture]:
    """Claim units for as many gainful raids as the purse allows, best first."""
    worths, chosen = prizes(forces.state, style, settings), list[Capture]()
    offers = (capture(forces, settings, target, prize, purse) for target, prize in worths.items())
    for offer in sorted(filter(None, offers), key=lambda raid: -raid.gain):
        if len(chosen) == most:
            break
        raid = capture(forces, settings, offer.target, worths[offer.target], purse) if chosen else offer
        if raid:
            chosen.append(raid)
            purse -= raid.outlay
            for post in posts_of(raid):
                forces.claim(post)
    while settings.king_damage_lasts and (raid := lasting_hit(forces, settings, style, purse)):
        chosen.append(raid)
        purse -= raid.outlay
        forces.claim(raid.blows[0].post)
    return chosen
