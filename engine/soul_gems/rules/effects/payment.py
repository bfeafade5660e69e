"""Taking a price from the mover's pools."""

from msgspec.structs import replace

from engine.soul_gems.rules.actions import Action
from engine.soul_gems.rules.state import Guardian


def paid(me: Guardian, action: Action, times: int = 1) -> tuple[Guardian, int, int]:
    """The Guardian afterwards, and the SP and LP that it took."""
    total = action.cost * times
    lp = max(0, total - me.sp) if action.lp is None else action.lp * times
    return replace(me, lp=me.lp - lp, sp=me.sp - total + lp), total - lp, lp
