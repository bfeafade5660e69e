"""What stands beside each option of the tree."""

from msgspec.structs import replace

from engine.cataclysm.content.grid import BY_NAME, NAMES
from engine.cataclysm.content.schema import HOSTILE, SKILLS, Ability
from engine.cataclysm.content.terrain import GROUND_NAMES
from engine.cataclysm.rules import approach, events, lock_in, preview, stats
from engine.cataclysm.rules.board import UNAIMED, Board
from engine.cataclysm.rules.danger.estimate import damage_by_tile
from engine.cataclysm.rules.reactions import openings, standing_order
from engine.cataclysm.rules.state import ENEMIES, POINTS, Cast, Secrets
from engine.cataclysm.text.card_text import brief, points_text, printed_brief, rewind_text
from engine.cataclysm.text.wording import changes_text
from engine.cataclysm.tree.reacting import POINTS_ORDERS, order_text
from engine.core.contract import Forecast, Words
from engine.core.events import Event
from engine.core.words import listed

_SKILL_TEXT = ("Strengthens close combat", "Strengthens ranged abilities", "Strengthens magic")


def forecast(board: Board, secrets: Secrets, seat: int, words: Words) -> Forecast:
    """For the option that the words end with."""
    match words:
        case ("end",):
            return _ending(board, secrets, seat)
        case ("move", tile):
            return _destination(board, seat, BY_NAME[tile])
        case ("approach" | "climb" as verb, token):
            return _approach(board, seat, verb, token)
        case ("orders", _, "ask") if words[1] != POINTS:
            return Forecast(warning="pauses the match")
        case (verb, *aim) if verb in board.settings.abilities:
            return _use(board, seat, board.settings.abilities[verb], aim[0] if aim else "")
    return Forecast(note=_preparing(board, seat, words) or _reacting(board, secrets, seat, words))


def _preparing(board: Board, seat: int, words: Words) -> str:
    settings, me = board.settings, board.fighters[seat]
    match words:
        case ("pick", character):
            return settings.characters[character].style
        case ("start",):
            return "The other Heroes then wait until you end it"
        case ("auto",):
            cards, points = lock_in.recommendation(board)
            names = [settings.cards[card].name for card in cards]
            if len(cards) == 1:
                names = [f"{names[0]} ({brief(settings, me, settings.cards[cards[0]])})"]
            return ", ".join(filter(None, [*names, points_text(points.items())]))
        case ("always",):
            return "Takes the recommendation and Prays, and from now on your points are placed for you"
        case ("take", card):
            ability = settings.cards[card]
            return f"{brief(settings, me, ability)}, {stats.cost(settings, me, ability)} Will"
        case ("learn" | "swap", *_, card):
            return brief(settings, me, settings.cards[card])
        case ("train", name):
            index = settings.trainable.index(name)
            text = stats.micro_texts(settings.discounts_at)[index]
            return f"{SKILLS[index // 3].title()} +1. {text}" if settings.micro else _SKILL_TEXT[index]
    return ""


def _reacting(board: Board, secrets: Secrets, seat: int, words: Words) -> str:
    settings, me = board.settings, board.fighters[seat]
    match words:
        case ("decline",) if pending := board.battle.pending:
            return changes_text(settings, preview.results(board, pending))
        case ("react", card):
            ability = settings.abilities[card]
            return f"{brief(settings, me, ability).partition(': ')[2]}.{_escape(board, seat, ability)}"
        case ("orders", subject) if subject == POINTS:
            return POINTS_ORDERS["always" if secrets.takes_recommended_points else "ask"]
        case ("orders", card):
            order = order_text(standing_order(secrets, settings.abilities[card]))
            return f"{order}. {printed_brief(settings.abilities[card])}"
    return ""


def _escape(board: Board, seat: int, ability: Ability) -> str:
    """Where a REACT would move its owner or the attacker, and whether that spoils the waiting ability."""
    pending, me = board.battle.pending, board.fighters[seat]
    retreat, push = ability.effect("retreat"), ability.effect("push")
    if not pending or not (retreat or push or ability.effect("rewind")):
        return ""
    attack = board.settings.abilities[pending.ability]
    if push:
        tile = board.slide(pending.origin, me.tile, push.amount, 1)[-1]
        hits = board.with_moved(pending.seat, tile).affected(
            pending.seat, attack, pending.origin, pending.aim
        )
        return f" From {NAMES[tile]}, {attack.name} would {'still hit' if hits else 'miss'}."
    tile = board.slide(me.tile, pending.origin, retreat.amount, 1)[-1] if retreat else me.anchor
    hit = seat in board.with_moved(seat, tile).affected(pending.seat, attack, pending.origin, pending.aim)
    return f" On {NAMES[tile]} you would {'still be hit' if hit else 'be missed'}."


def _ending(board: Board, secrets: Secrets, seat: int) -> Forecast:
    settings, me = board.settings, board.fighters[seat]
    paid, unpaid, total = [], [], 0
    for ability in (each for each in settings.kit(me) if each.trigger):
        if (cost := stats.cost(settings, me, ability)) <= me.will:
            paid.append(
                f"{ability.name} ({cost} Will; {order_text(standing_order(secrets, ability)).lower()})"
            )
            total += cost
        else:
            unpaid.append(f"{ability.name} ({cost} Will)")
    notes = [f"Your Will pays for {listed(paid, 'and' if total <= me.will else 'or')}."] if paid else []
    if unpaid:
        notes.append(f"Too little is left for {listed(unpaid, 'or')}.")
    if rewind := settings.rewind(me):
        notes.append(rewind_text(rewind, me))
    is_idle = not board.so_far.moved and not me.used and board.can_move(seat)
    question = "End your turn without moving or using anything?" if is_idle else ""
    return Forecast(note=" ".join(notes), question=question)


def _destination(board: Board, seat: int, tile: int, ability: Ability | None = None) -> Forecast:
    """By the move, or by an ability that blinks."""
    if ability:
        cost, stride = stats.cost(board.settings, board.fighters[seat], ability), ability.reach
    else:
        cost, stride = board.destinations(seat)[tile], board.stride(seat)
    cards = approach.cards_in_reach(board, seat, {tile: cost}, stride).get(tile, ())
    there, reached = board.with_moved(seat, tile), []
    for card in cards:
        victims = [
            each for each in board.candidates(seat, card) if approach.finds(there, seat, card, tile, each)
        ]
        most = max((there.forecast(seat, card, victim) for victim in victims), default=0)
        reached.append(f"{card.name} {most}" if most else card.name)
    damage = damage_by_tile(board, seat)[tile]
    facts = [f"Danger {damage}" if damage else "", f"In reach: {', '.join(reached)}" if cards else ""]
    return Forecast(note=". ".join(filter(None, facts)))


def _approach(board: Board, seat: int, verb: str, token: str) -> Forecast:
    found = next(each for each in approach.approaches(board, seat, verb) if each.token(board) == token)
    there = board.with_moved(seat, found.tile)
    told = _outlook(there, seat, found.ability, approach.aim_on_arrival(there, seat, found))
    return replace(told, note=f"From {_ground(board, seat, found.tile)}: {told.note}")


def _ground(board: Board, seat: int, tile: int) -> str:
    """A tile, with its height and its danger."""
    height, damage = board.terrain.heights[tile], damage_by_tile(board, seat)[tile]
    facts = [GROUND_NAMES[height] if height else "", f"danger {damage}" if damage else ""]
    return f"{NAMES[tile]} ({', '.join(filter(None, facts))})" if any(facts) else NAMES[tile]


def _use(board: Board, seat: int, ability: Ability, aim: str) -> Forecast:
    me = board.fighters[seat]
    if ability.effect("focus"):
        return Forecast(note=brief(board.settings, me, ability))
    if ability.target in UNAIMED:
        return _outlook(board, seat, ability, seat)
    if not aim:
        aims = list(board.aims(seat, ability)) if ability.target == "enemy" else []
        gist = _outlook(board, seat, ability, aims[0]).gist if len(aims) == 1 else ""
        return Forecast(gist, brief(board.settings, me, ability))
    if ability.target == "tile":
        return _destination(board, seat, BY_NAME[aim], ability)
    if ability.target == "area":
        return _outlook(board, seat, ability, BY_NAME[aim])
    return _outlook(board, seat, ability, [each.character for each in board.fighters].index(aim))


def _outlook(board: Board, seat: int, ability: Ability, aim: int) -> Forecast:
    declared = Cast(seat, ability.id, board.occupied[seat], aim)
    results = preview.results(board, declared)
    parts = [changes_text(board.settings, results) or "It would change nothing"]
    edges = {board.edge(hit.origin, hit.tile) for hit in results if isinstance(hit, events.Hit)}
    if len(edges) == 1 and (edge := edges.pop()):
        parts.append(f"+{edge}% from above" if edge > 0 else f"−{-edge}% from below")
    if doomed := preview.felled_by_a_critical(board, declared):
        chance = stats.critical_chance(board.fighters[seat])
        parts.append(f"a critical ({chance}%) defeats {listed(map(board.name, doomed))}")
    if unseen := preview.hidden(board, seat, ability, aim):
        parts.append(f"{listed(map(board.name, unseen))} hidden from you")
    # The REACTs that it could draw are public, while the orders for them are not.
    enemies = ENEMIES[seat] if ability.target in HOSTILE else ()
    drawn = [(enemy, each.ability) for enemy in enemies for each in openings(board, declared, enemy)]
    if drawn:
        parts.append(f"may draw {listed(dict.fromkeys(reaction.name for _, reaction in drawn), 'or')}")
    most = sum(board.forecast(enemy, reaction, seat, critical=True) for enemy, reaction in drawn)
    is_fatal = most >= board.fighters[seat].hp + board.fighters[seat].shield
    return Forecast(_gist(results), "; ".join(parts), "a reaction could defeat you" if is_fatal else "")


def _gist(results: list[Event]) -> str:
    hits = [each for each in results if isinstance(each, events.Hit)]
    if any(not hit.hp for hit in hits):
        return "defeats"
    return f"−{sum(hit.amount for hit in hits)} HP" if hits else ""
