"""Soul Gems' `easy` player."""

from random import Random

from engine.soul_gems.players.easy import easy
from engine.soul_gems.rules.state import MAIN_1, Guardian
from tests.engine.soul_gems.support import position, rules


def test_its_queen_goes_after_a_piece_only_where_she_is_safe():
    def verb(pieces):
        state = position(pieces, black=Guardian(100, 200, ""), phase=MAIN_1)
        return easy(rules(), state, Random(0)).words[0]

    assert (verb("Qa1 nc7"), verb("Qa1 nc7 qe8")) == ("move", "convert")
