"""The controls of /pack. A `version` is a version's id, which each handler looks for in its own server."""

from enum import StrEnum

from bot.service.packs.uploads import Which
from cogs.ui.controls import Control


class Page(StrEnum):
    OVERVIEW = "overview"
    REPORT = "report"
    CHANGES = "changes"
    RESULTS = "results"


class ListPacks(Control, frozen=True, tag="packs"):
    pass


class Samples(Control, frozen=True, tag="pack-samples"):
    pass


class Show(Control, frozen=True, tag="pack"):
    version: int
    page: Page = Page.OVERVIEW
    part: int = 0
    """Of a report that takes several screens."""


class Export(Control, frozen=True, tag="pack-file"):
    version: int


class Try(Control, frozen=True, tag="pack-try"):
    version: int


class Remove(Control, frozen=True, tag="pack-remove"):
    version: int
    which: Which


class Write(Control, frozen=True, tag="pack-write"):
    game: str


class Edit(Control, frozen=True, tag="pack-edit"):
    version: int


class Mend(Control, frozen=True, tag="pack-mend"):
    draft: int


class PackForm(Control, frozen=True, tag="pack-form"):
    pass


class ChooseFile(Control, frozen=True, tag="pack-choose"):
    pass


class FileForm(Control, frozen=True, tag="pack-file-form"):
    pass
