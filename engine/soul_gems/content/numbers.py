"""The numbers that a match is played with, which a pack may change."""

from typing import Annotated

from msgspec import Meta, Struct

_Value = Annotated[int, Meta(ge=1, le=20)]


class Numbers(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """The defaults are the designer's, and never change: a stored match that lacks a number had these."""

    pawn_value: Annotated[_Value, Meta(description="A pawn's value: its damage, health and prices.")] = 1
    knight_value: Annotated[_Value, Meta(description="A knight's value.")] = 3
    bishop_value: Annotated[_Value, Meta(description="A bishop's value.")] = 3
    rook_value: Annotated[_Value, Meta(description="A rook's value.")] = 5
    queen_value: Annotated[_Value, Meta(description="A queen's value.")] = 9
    king_value: Annotated[_Value, Meta(description="What the King counts as when it moves or attacks.")] = 4
    king_health: Annotated[int, Meta(ge=1, le=60, description="The damage that captures the King.")] = 20
    starting_lp: Annotated[int, Meta(ge=0, le=1000, description="The LP that each player begins with.")] = 20
    starting_sp: Annotated[int, Meta(ge=0, le=1000, description="The SP that each player begins with.")] = 0
    winning_lp: Annotated[int, Meta(ge=10, le=5000, description="The LP that win the match.")] = 1000
    income: Annotated[int, Meta(ge=0, le=6, description="SP an Upkeep for each point of value in a Gem.")] = 2
    capture_reward: Annotated[int, Meta(ge=0, le=20, description="SP for each point of value captured.")] = 5
    least_pass: Annotated[int, Meta(ge=1, le=200, description="The least LP that a Pass gains.")] = 10
    summon_fee: Annotated[
        int, Meta(ge=0, le=50, description="What a summon or teleport costs beyond value and distance.")
    ] = 5
    jump_price: Annotated[int, Meta(ge=1, le=10, description="What a knight pays for each jump.")] = 3
    attack_price: Annotated[
        int, Meta(ge=1, le=4, description="An attack costs this many times the value, plus the distance.")
    ] = 2
    steal_price: Annotated[
        int, Meta(ge=1, le=50, description="A Soul Steal's price in each pool, less 1 for each thief.")
    ] = 8
    strike_price: Annotated[
        int, Meta(ge=1, le=200, description="A strike at the other Gem, while neither holds captives.")
    ] = 20
    repair_price: Annotated[int, Meta(ge=0, le=200, description="The LP that a try at a repair costs.")] = 10
    convert_price: Annotated[int, Meta(ge=0, le=100, description="The SP that converting costs.")] = 5
    hit_chance: Annotated[
        int, Meta(ge=0, le=100, description="The highest roll that hits a piece of the same value.")
    ] = 20
    steal_chance: Annotated[
        int, Meta(ge=1, le=100, description="What each thief adds to the highest roll that steals an enemy.")
    ] = 20
    cracks_to_break: Annotated[int, Meta(ge=1, le=9, description="The cracks that break a Gem.")] = 5
    mends_to_repair: Annotated[int, Meta(ge=1, le=9, description="The mends that repair a Gem.")] = 3

    @property
    def values(self) -> tuple[int, ...]:
        """From the King down to the pawn."""
        pieces = self.queen_value, self.rook_value, self.bishop_value, self.knight_value, self.pawn_value
        return self.king_value, *pieces


class Content(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    numbers: Numbers = Numbers()
    pack: str = ""
