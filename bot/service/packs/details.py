"""All that is known of one version of a pack."""

from dataclasses import dataclass
from functools import cached_property

import msgspec

from bot.service.packs import finding, results
from bot.service.packs.finding import Listed
from bot.service.packs.results import Results
from bot.service.transaction import Transaction
from bot.values import PackVersion, content_of
from engine.core.game import Game
from engine.core.packs.changes import changes, from_standard
from engine.core.packs.reading import Pack
from engine.core.packs.schema import Change
from engine.play.trial.report import Report
from engine.registry import find_game


@dataclass(frozen=True)
class Details:
    """Its properties decode content, so they are for a thread."""

    listed: Listed
    version: PackVersion
    previous: PackVersion | None
    """The newest that is kept from before it."""
    kept: list[Listed]
    """Every version, oldest first."""
    file: bytes
    user_id: int | None
    uploaded_at: float
    report: Report | None
    results: dict[int, Results]

    @property
    def game(self) -> Game:
        return find_game(self.version.game)

    @property
    def needs_trial(self) -> bool:
        return self.report is None or self.report.failed or self.report.stuck

    @cached_property
    def pack(self) -> Pack:
        """From its stored content, since a later release might read its file otherwise."""
        game, text = self.game, self.version.content_json
        content = content_of(self.version)
        return Pack(game, self.listed.name, self.listed.about, content, text, from_standard(game, content))

    @cached_property
    def since_previous(self) -> list[Change]:
        if self.previous is None:
            return []
        return changes(self.game, content_of(self.previous), self.pack.content)


def look_up(tx: Transaction, guild_id: int, version_id: int) -> Details:
    row = finding.row_by_id(tx, guild_id, version_id)
    kept = finding.versions(tx, guild_id, row.name)
    *earlier, listed = (each for each in kept if each.number <= row.number)
    return Details(
        listed,
        finding.version_of(tx, row),
        finding.version_of(tx, finding.row_by_id(tx, guild_id, earlier[-1].id)) if earlier else None,
        kept,
        row.file,
        row.user_id,
        row.uploaded_at,
        msgspec.json.decode(row.report, type=Report) if row.report else None,
        results.by_version(tx, guild_id, find_game(row.game), row.name),
    )
