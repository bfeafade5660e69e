"""Laying a file's rows over a game's content, and saying where in the file each problem is."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic

from msgspec import inspect as types
from msgspec.structs import replace

from engine.core.contract import C
from engine.core.packs.document import UNREADABLE, Document, read_document
from engine.core.packs.names import id_from, key_of
from engine.core.packs.namesakes import namesakes
from engine.core.packs.problems import BadPack, Finding, Path, Problem, unknown
from engine.core.packs.schema import Packs, Row, Section, as_list
from engine.core.packs.shapes import Shaper, bare, shape_of
from engine.core.words import closest, listed, quoted


def read_standard(packs: Packs[C], empty: C, files: Mapping[str, str]) -> C:
    """A game's built-in content, from the texts of its files, through the checks that a pack gets."""
    merger = Merger(packs, empty, built_in=True)
    for name, text in files.items():
        merger.add(read_document(text), name)
    merger.check()
    content: C = merger.content
    return content


class Merger(Generic[C]):
    def __init__(self, packs: Packs[C], content: C, *, built_in: bool = False) -> None:
        self.packs, self.built_in, self.standard = packs, built_in, content
        self.content: Any = content
        self.shaper = Shaper()
        self.findings: list[Finding] = []
        self.origins: dict[Path, tuple[Document, Path, str]] = {}
        """For each item that a file wrote: that file, the row's path in it, and what to call it."""

    def add(self, document: Document, source: str = "", others: Iterable[str] = ()) -> None:
        """`others` are the keys at the top of the file that are no section's."""
        self.findings += [Finding(slip.line, source, slip.cause) for slip in document.slips]
        sections = {key_of(name): each for each in self.packs.sections for name in (each.key, each.field)}
        for typed, rows in document.tables.items():
            if key_of(typed) in map(key_of, others):
                continue
            section = sections.get(key_of(typed))
            if section is None:
                known = [*(each.key for each in self.packs.sections), *others]
                cause = unknown(typed, "heading or field", known)
                self.findings.append(Finding(document.line_of((typed,)), source, cause))
                section = sections.get(key_of(closest(typed, known)))
            if section:
                self._add_rows(section, rows, document, typed, source)

    def leave_out(self, names: Iterable[str], line: int) -> None:
        lists = [section for section in self.packs.sections if not section.single]
        known = [item.name for section in lists for item in getattr(self.content, section.field)]
        for name in {key_of(name): name for name in names}.values():
            found = [(each, item) for each in lists if (item := self._find(each, name))]
            unwritten = [(each, item) for each, item in found if (each.key, item.id) not in self.origins]
            if not found:
                self.findings.append(Finding(line, "leave_out", unknown(name, "standard item", known)))
            elif not unwritten:
                cause = f"{quoted(found[0][1].name)} is both written in the pack and left out."
                self.findings.append(Finding(line, "leave_out", cause))
            for section, item in unwritten:
                kept = tuple(each for each in getattr(self.content, section.field) if each is not item)
                self.content = replace(self.content, **{section.field: kept})

    def check(self) -> None:
        """Raise BadPack if anything is wrong."""
        clashes, guessed = self._namesakes(), self.shaper.guessed
        # An unfinished item with a name that is taken was meant to change the other.
        mistaken = {
            path for each in clashes if each.path[:-1] in guessed for path in (each.path, each.path[:-1])
        }
        slips = [*(slip for slip in self.shaper.problems if slip.path not in mistaken), *clashes]
        told = {slip.path for slip in slips}
        further = (
            problem
            for problem in self.packs.problems(self.content)
            if problem.path not in told and guessed.isdisjoint(_holders(problem.path))
        )
        if findings := [*self.findings, *map(self._placed, (*slips, *further))]:
            raise BadPack(findings)

    def _namesakes(self) -> list[Problem]:
        groups = (*(section.named for section in self.packs.sections), self.packs.named_together)
        found = (each for named in groups for each in namesakes(named(self.content), named(self.standard)))
        return list({problem.path: problem for problem in found}.values())

    def _add_rows(self, section: Section, given: Any, document: Document, key: str, source: str) -> None:
        rows = as_list(given)
        most, line = section.most or 1, document.line_of((key,))
        # A section has two headings, such as "card" and "cards", and a file may use both.
        count = len(rows) + sum(path[0] == section.key for path in self.origins)
        if not all(isinstance(row, dict) for row in rows):
            heading = f"[{section.key}]" if section.single else f"[[{section.key}]]"
            self.findings.append(Finding(line, source, f"Write {heading} on a line, and its fields below."))
        elif count > most and not self.built_in:
            cause = f"A pack may have {most} under {quoted(section.key)}, and this has {count}."
            raise BadPack([*self.findings, Finding(line, source, cause)])
        else:
            for index, row in enumerate(rows):
                where = (key, index) if isinstance(given, list) else (key,)
                self._add_row(section, row, document, where, f"{source} {section.key}".strip())

    def _add_row(self, section: Section, typed: Row, document: Document, where: Path, label: str) -> None:
        shape = shape_of(section.kind)
        if section.single:
            path: Path = (section.key,)
            before, made = getattr(self.content, section.field), {}
        else:
            given = {key_of(key): str(value) for key, value in typed.items() if value != UNREADABLE}
            name = given.get("name", given.get("id", ""))
            before = None if self.built_in else self._find(section, given.get("id", name))
            made = {
                "id": before.id
                if before
                else given.get("id") or id_from(name or str(where), _longest_id(shape))
            }
            path, label = (section.key, made["id"]), f"{label} {quoted(name)}" if name else label
        if path in self.origins:
            first = self.origins[path][0].line_of(self.origins[path][1])
            cause = f"There is already one like it, on line {first}. Make them one, or give it another name."
            self.findings.append(Finding(document.line_of(where), label, cause))
            return
        self.origins[path] = (document, where, label)
        known = [
            each.encode_name for each in shape.fields if self.built_in or each.name not in section.hidden
        ]
        row = self.shaper.fields(typed, known, path) | made
        if before and "id" not in map(key_of, typed):
            row.pop("name", None)  # It only says which item is meant, however it is spelt.
        if not self.built_in:
            row = section.prepare(row, before)
        if before is None:
            self._suspect_misspelling(section, row, path)
        item = self.shaper.struct(row, shape, path, before, () if self.built_in else section.needed)
        self.content = replace(self.content, **{section.field: self._with(section, before, item)})

    def _with(self, section: Section, before: Any, item: Any) -> Any:
        if section.single:
            return item
        items = getattr(self.content, section.field)
        return (*items, item) if before is None else tuple(item if each is before else each for each in items)

    def _suspect_misspelling(self, section: Section, row: Row, path: Path) -> None:
        """An unfinished new item with nearly an old one's name was meant to change that one."""
        needed = [each.encode_name for each in shape_of(section.kind).fields if each.required]
        needed += () if self.built_in else section.needed
        if all(name in row for name in needed):
            return
        names, typed = [item.name for item in getattr(self.content, section.field)], str(row.get("name", ""))
        if closest(typed, names):
            lacking = listed(name for name in needed if name not in row)
            cause = f"{unknown(typed, section.key, names)} A new one needs {lacking}."
            self.shaper.problems.append(Problem((*path, "name"), cause))
            self.shaper.guessed.add(path)

    def _find(self, section: Section, name: str) -> Any:
        key, items = key_of(name), getattr(self.content, section.field)
        return next((item for item in items if key and key in (key_of(item.name), key_of(item.id))), None)

    def _placed(self, problem: Problem) -> Finding:
        path = problem.path
        item = next((each for each in (path[:2], path[:1]) if each in self.origins), None)
        if item:
            document, where, label = self.origins[item]
            inside = path[len(item) :]
            as_typed = [self.shaper.misspelt.get(each, each[-1]) for each in _holders(path)][len(item) :]
            return Finding(document.line_of((*where, *as_typed)), _place(label, inside), problem.cause)
        # The file did not write it, but left out or changed something that it depends on.
        section = next((each for each in self.packs.sections if path[:1] == (each.key,)), None)
        found = self._find(section, str(path[1])) if section and not section.single and path[1:] else None
        label, inside = (f"{path[0]} {quoted(found.name)}", path[2:]) if found else ("", path)
        return Finding(0, _place(label, inside), problem.cause)


def _holders(path: Path) -> Iterator[Path]:
    return (path[:length] for length in range(1, len(path) + 1))


def _place(label: str, inside: Path) -> str:
    steps = (f" {step + 1}" if isinstance(step, int) else f" › {step[:40]}" for step in inside)
    return f"{label}{''.join(steps)}".removeprefix(" › ")


def _longest_id(shape: types.StructType) -> int:
    kind = next(bare(field.type) for field in shape.fields if field.name == "id")
    return (kind.max_length if isinstance(kind, types.StrType) else None) or 24
