"""A match's content and options, arranged for looking up."""

from collections.abc import Mapping
from typing import Protocol

from msgspec.structs import replace

from engine.cataclysm.content.packs.playing import unsuggested_cards
from engine.cataclysm.content.schema import MICROS, SKILLS, Ability, Character, Content
from engine.cataclysm.content.spelling import typed_words


class Equipped(Protocol):
    """A character with its cards."""

    @property
    def character(self) -> str: ...

    @property
    def loadout(self) -> tuple[str, ...]: ...


class Settings:
    def __init__(self, content: Content, options: Mapping[str, str], version: int) -> None:
        self.shoves_by_distance = version >= 2
        """Version 1 pushed and pulled several targets in seat order."""
        self.discounts_at = content.discounts_at
        self.micro = options["micro"] == "on"
        self.storm = options["storm"] != "off"
        self.storm_takes_share = options["storm"] == "share"
        self.free_order = options["order"] == "free"
        self.height_percent = content.height_percent if options["height"] == "damage" else 0
        self.wilds = content.wilds
        self.map = options["map"]
        self.maps = {drawn.id: drawn for drawn in content.maps}
        self.characters: dict[str, Character] = {
            each.id: replace(each, hp=each.flat_hp) if each.flat_hp and not self.height_percent else each
            for each in content.characters
        }
        self.cards = {ability.id: ability for ability in content.abilities}
        self.unsuggested = unsuggested_cards(content)
        self.abilities = self.cards | {
            talent.id: talent for each in content.characters for talent in each.talents
        }
        """Cards and Talents."""
        self.trainable: tuple[str, ...] = MICROS if self.micro else SKILLS
        named: list[Ability | Character] = [*self.abilities.values(), *content.characters]
        self.ids = {"".join(typed_words(item.name)): item.id for item in named}
        """By name or id, without spaces or hyphens."""
        self.ids |= {item.id.replace("-", ""): item.id for item in named}

    def name(self, fighter: Equipped) -> str:
        return self.characters[fighter.character].name

    def kit(self, fighter: Equipped) -> list[Ability]:
        """Its loadout, then its Talents."""
        kit = [self.cards[card] for card in fighter.loadout]
        kit += self.characters[fighter.character].talents
        return kit

    def rewind(self, fighter: Equipped) -> Ability | None:
        """Its REACT that returns it to its tile of the previous rotation."""
        return next((each for each in self.kit(fighter) if each.effect("rewind")), None)

    def special(self, fighter: Equipped, kind: str) -> int:
        """The strength of its Special if that is of this kind, or 0."""
        special = self.characters[fighter.character].special
        return special.amount if special.kind == kind else 0
