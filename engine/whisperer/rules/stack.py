"""The stack (W11), and the parts of a turn that run by themselves once it is empty (W6)."""

from msgspec.structs import replace

from engine.whisperer.rules import devotion
from engine.whisperer.rules import events as ev
from engine.whisperer.rules.duel import Duel
from engine.whisperer.rules.souls import targets, unaimed
from engine.whisperer.rules.state import AWAKE, MAX_CHAIN, MAX_MATCH_TRIGGERS, MAX_TRIGGERS, UNAIMED, Stacked
from engine.whisperer.rules.verbs import carry_out


def run(duel: Duel) -> None:
    """Play on until somebody has lost or the active player has something to decide."""
    while not duel.is_over:
        if duel.fired:
            _stack_triggers(duel)
        if duel.stack:
            if unaimed(duel.cards, duel.stack) is not None:
                return
            _resolve_top(duel)
            continue
        duel.chain = 0
        if duel.phase == "main":
            return
        if duel.phase == "end":
            begin_turn(duel, 1 - duel.active)
        else:
            duel.phase = "main"
            if duel.turn > 1:
                duel.draw(duel.active)
    _clear(duel)


def begin_turn(duel: Duel, seat: int) -> None:
    duel.turn += 1
    duel.active, duel.phase, duel.plays = seat, "start", 0
    # Near the match's limit, a turn starts with part of its own triggers used up.
    duel.attacks, duel.triggers = 0, max(0, duel.match_triggers + MAX_TRIGGERS - MAX_MATCH_TRIGGERS)
    own_turn = (duel.turn + 1) // 2
    duel.act.report(ev.TurnBegan(seat, own_turn))
    total = devotion.floored(duel.sides[seat].total, own_turn)
    duel.sides[seat] = replace(duel.sides[seat], total=total, available=total, fresh=())
    duel.sides[1 - seat] = replace(duel.sides[1 - seat], fresh=())
    _ready_pieces(duel, seat)
    duel.fire("turn-start", seat)


def _ready_pieces(duel: Duel, seat: int) -> None:
    woke = False
    for uid, piece in duel.pieces.items():
        if piece.stasis[seat]:
            first, second = piece.stasis
            stasis = (first, second - 1) if seat else (first - 1, second)
            duel.pieces[uid] = replace(piece, used=0, stasis=stasis)
            if stasis == AWAKE:
                duel.act.report(ev.Woke(piece.who))
                woke = True
        elif piece.used:
            duel.pieces[uid] = replace(piece, used=0)
    if woke:
        duel.reap()


def _stack_triggers(duel: Duel) -> None:
    fired, duel.fired = duel.fired, []
    fired.sort(key=lambda entry: (entry.seat != duel.active, entry.source))
    for entry in fired:
        if duel.settings.limited and not _may_trigger(duel, entry):
            continue
        ability = duel.cards[entry.card].triggers[entry.when]
        if ability.aim and entry.target == UNAIMED:
            legal = targets(duel.cards, duel.pieces.values(), ability, entry.seat, entry.source)
            if not legal:
                continue
            if len(legal) == 1 or entry.seat != duel.active:
                entry = replace(entry, target=duel.pick(legal))
        duel.stack.append(entry)


def _may_trigger(duel: Duel, entry: Stacked) -> bool:
    """Count it (W32). What a player casts or uses is limited by the cards that they may play."""
    if entry.when in ("cast", "once-a-turn"):
        return True
    if duel.triggers == MAX_TRIGGERS:
        for_good = duel.match_triggers == MAX_MATCH_TRIGGERS
        duel.act.report(ev.TriggersSpent(MAX_MATCH_TRIGGERS if for_good else MAX_TRIGGERS))
    duel.match_triggers += duel.triggers < MAX_TRIGGERS
    duel.triggers = min(duel.triggers + 1, MAX_TRIGGERS + 1)
    return duel.triggers <= MAX_TRIGGERS


def _resolve_top(duel: Duel) -> None:
    if duel.chain >= MAX_CHAIN:
        duel.act.report(ev.ChainCut(MAX_CHAIN))
        _clear(duel)
        return
    duel.chain += 1
    entry = duel.stack.pop()
    card = duel.cards[entry.card]
    if entry.target > 0 and entry.target not in duel.pieces:
        duel.act.report(ev.TargetGone(card.id))
    else:
        for effect in card.triggers[entry.when].effects:
            carry_out(duel, entry, effect)
    if card.kind == "swift":
        duel.bury(entry.seat, entry.card)


def _clear(duel: Duel) -> None:
    for entry in duel.stack:
        if duel.cards[entry.card].kind == "swift":
            duel.bury(entry.seat, entry.card)
    duel.stack.clear()
