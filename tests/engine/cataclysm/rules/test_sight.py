from random import Random

import pytest

from engine.cataclysm import GAME
from engine.cataclysm.content import maps
from engine.cataclysm.content.grid import TILES
from engine.cataclysm.content.terrain import Terrain
from engine.cataclysm.rules.danger.sight import LONGEST, in_sight


def one_line_at_a_time(terrain, origin):
    needs = {
        tile: terrain.reach_needed(origin, tile)
        for tile in TILES
        if tile != origin and terrain.can_stand(tile) and not terrain.blockers(origin, tile, ())
    }
    return tuple(
        sum(1 << tile for tile, need in needs.items() if need <= reach) for reach in range(LONGEST + 1)
    )


@pytest.mark.parametrize(
    "symbols", [maps.generate(GAME.content().wilds, 1), "".join(Random(1).choices("....1123#", k=len(TILES)))]
)
def test_shadows_agree_with_each_line_of_sight(symbols):
    terrain = Terrain(symbols)
    for origin in filter(terrain.can_stand, TILES):
        assert in_sight(terrain, origin) == one_line_at_a_time(terrain, origin)
