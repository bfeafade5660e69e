"""A pack's TOML, with the line of everything in it, and all its slips of form at once."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from engine.core.packs.names import key_of
from engine.core.packs.problems import MOST_PROBLEMS, BadPack, Finding, Path
from engine.core.words import quoted

MAX_LINE_LENGTH = 1000
UNREADABLE = "\ud800"
"""Stands for a value that could not be read, so that the rest of the file can still be checked.

It is half a character, which no file can hold and no escape in TOML can spell.
"""

_DEEPEST = 16
_HEADING = re.compile(r"\s*(\[\[?)\s*([^\W\d][\w .-]*+)(\]\]?)\s*(#.*)?")
_ENTRY = re.compile(r"""\s*("[^"]+"|'[^']+'|\w[\w .'’-]*+)\s*=\s*(.*)""")
_LONG_QUOTES = re.compile("\"\"\"|'''")
_PART = re.compile(r"""("{3}|'{3})(?:\\"|.)*?(\1|$)|"(?:\\.|[^"])*+"?|'[^']*'|#.*|[{}]""")
"""A text, a comment or a brace. The groups are a long text's quotes, of which the last may be yet to come."""
_CLOSING = re.compile("\"\"\"|'''|]")
_STRAIGHT = str.maketrans("“”„«»", '"""""')
_PLAIN_WORDS = re.compile(r"""([^\W\d][^"#\[\]{}\n]*+)(#.*)?""")
_INNER_KEY = re.compile(r"[{,]\s*+([^\W\d][\w '’!?&-]*+)=")
_BARE_KEY = re.compile(r"[\w-]+", re.ASCII)
_PERCENTAGE = re.compile(r"([0-9]{1,9}) ?%")
_YES_OR_NO = {"yes": "true", "no": "false"}
_TRUTH = re.compile(r"(?i)^(true|false)\b")


@dataclass
class Document:
    tables: dict[str, Any] = field(default_factory=dict)
    slips: list[Finding] = field(default_factory=list)
    lines: dict[Path, int] = field(default_factory=dict)
    """By `key_of` each key, and with a row's index where a `Problem` has its id."""

    def line_of(self, path: Path) -> int:
        """That of the path, or of the nearest thing that holds it; or 0."""
        keys = tuple(key_of(step) if isinstance(step, str) else step for step in path)
        return next(filter(None, (self.lines.get(keys[:length]) for length in range(len(keys), 0, -1))), 0)


def read_document(text: str) -> Document:
    # tomllib stops at a file's first slip and tells no positions, so it is shown one statement at a time.
    reader = _Reader()
    for line, statement in _statements(text):
        reader.take(line, statement)
        if len(reader.document.slips) > MOST_PROBLEMS:
            raise BadPack(reader.document.slips)
    try:
        reader.document.tables = tomllib.loads("\n".join(reader.sound))
    except tomllib.TOMLDecodeError as error:
        cause = (
            "This clashes with an earlier line or heading of the same name, or its own heading is missing."
        )
        raise BadPack([*reader.document.slips, Finding(_line_in(error), "", cause)]) from None
    if _is_too_deep(reader.document.tables):
        raise BadPack(
            [Finding(0, "", "Lists or headings lie within each other far more deeply than any field's.")]
        )
    return reader.document


def _is_too_deep(value: Any, room: int = _DEEPEST) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return not room or any(_is_too_deep(each, room - 1) for each in inner)


def _statements(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each heading or entry with the lines that follow it, and the number of its first."""
    first, lines, in_quotes, braces = 1, list[str](), "", 0
    for number, typed in enumerate(re.split("\r\n|\r|\n", text.replace("\xa0", " ")), 1):
        if len(typed) > MAX_LINE_LENGTH:
            cause = f"A line is at most {MAX_LINE_LENGTH} characters long. A [list] may take several lines."
            raise BadPack([Finding(number, "", cause)])
        # A pack that was copied from a chat keeps the fence around it.
        line = typed if in_quotes else "" if typed.startswith("```") else _straightened(typed)
        if not in_quotes and (_HEADING.fullmatch(line.rstrip()) or (braces <= 0 and _ENTRY.match(line))):
            yield first, lines
            first, lines, braces = number, [], 0
        lines.append(line)
        for part in _PART.finditer(in_quotes + line):
            in_quotes = part[1] if part[1] and not part[2] else ""
            braces += (part[0] == "{") - (part[0] == "}")
    yield first, lines


def _straightened(line: str) -> str:
    """Phones and word processors curl quotes as they are typed. Those within a text are left alone."""
    if line.isascii() or _is_toml(line):
        return line
    return re.sub("[–−](?=[0-9])", "-", line.translate(_STRAIGHT))


class _Reader:
    def __init__(self) -> None:
        self.document = Document()
        self.sound: list[str] = []
        """Valid TOML, line for line with the file."""
        self.table: Path = ()
        self.rows: Counter[Path] = Counter()

    def take(self, line: int, statement: list[str]) -> None:
        if not statement:
            return
        first, *rest = statement
        if heading := _HEADING.fullmatch(first.rstrip()):
            self.sound.append(self._heading(line, heading[2], "[[" in heading[1] or "]]" in heading[3]))
            self._comments(line + 1, rest)
        elif entry := _ENTRY.match(first):
            self._entry(line, entry[1].strip(), [_TRUTH.sub(lambda word: word[0].lower(), entry[2]), *rest])
        else:
            self._comments(line, statement)

    def _heading(self, line: int, name: str, is_row: bool) -> str:
        *parents, last = keys = [key_of(part) for part in name.split(".")]
        path: Path = ()
        for key in parents:
            path = (*path, key, self.rows[*path, key] - 1) if self.rows[*path, key] else (*path, key)
        path = (*path, last)
        if self.rows[path] or is_row:
            self.document.lines.setdefault(path, line)
            self.rows[path] += 1
            path, is_row = (*path, self.rows[path] - 1), True
        elif path in self.document.lines:
            cause = f"There is already a [{name}]. If there are to be several, write each as [[{name}]]."
            raise BadPack([*self.document.slips, Finding(line, "", cause)])
        self.table, self.document.lines[path] = path, line
        spelt = ".".join(map(json.dumps, keys))
        return f"[[{spelt}]]" if is_row else f"[{spelt}]"

    def _entry(self, line: int, name: str, value: list[str]) -> None:
        keys = [name[1:-1]] if name[0] in "\"'" else [part.strip() for part in name.split(".")]
        path = (*self.table, *map(key_of, keys))
        if earlier := self.document.lines.get(path):
            self._slip(line, f"{quoted(name)} is already on line {earlier}. Is a [[heading]] missing here?")
            self.sound += [""] * len(value)
            return
        self.document.lines[path] = line
        spelt = ".".join(json.dumps(key, ensure_ascii=False) for key in keys)
        closed = max((count for count, text in enumerate(value, 1) if _CLOSING.search(text)), default=1)
        for length in (1, closed, len(value)):
            if _is_toml(whole := f"{spelt} = " + "\n".join(value[:length])):
                self.sound.append(whole)
                self._comments(line + length, value[length:])
                return
        words = _PLAIN_WORDS.fullmatch(value[0])
        meant = json.dumps(words[1].strip() if words else UNREADABLE, ensure_ascii=False)
        if words and (truth := _YES_OR_NO.get(words[1].strip().lower())):
            cause = f"Write {name[:40]} = {truth}"
        elif words:
            cause = f"Words go in quotes: {name[:40]} = {meant[:60]}"
        elif number := _PERCENTAGE.match(value[0]):
            cause = f"Write the number alone: {name[:40]} = {number[1]}"
        else:
            cause = _why("\n".join(value))
        self._slip(line, cause)
        self.sound += [f"{spelt} = {meant}", *[""] * (len(value) - 1)]

    def _comments(self, first: int, lines: list[str]) -> None:
        for line, text in enumerate(map(str.strip, lines), first):
            if text and not text.startswith("#"):
                forms = "Write name = value, or a [[heading]]; or start the line with # to make it a comment."
                self._slip(line, f"{quoted(text)} cannot be read. {forms}")
        self.sound += [""] * len(lines)

    def _slip(self, line: int, cause: str) -> None:
        self.document.slips.append(Finding(line, "", cause))


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _why(value: str) -> str:
    bare = re.sub(r'"[^"\n]*"|#.*', "", value)
    if not value.split("#")[0].strip():
        return "There is nothing after the =."
    if '"' in bare or len(_LONG_QUOTES.findall(value)) % 2:
        return 'A quotation mark (") is missing.'
    for opening, closing in ("[]", "{}"):
        if bare.count(opening) != bare.count(closing):
            return f"Each {opening} needs its {closing}."
    if re.search(r"{[^{}]*\n", bare):
        return "All that is between { and } must be on one line."
    if keys := [key.strip() for key in _INNER_KEY.findall(bare) if not _BARE_KEY.fullmatch(key.strip())]:
        return f'Inside {{ }}, a name like this goes in quotes: "{keys[0][:40]}".'
    if word := re.search(r"[=\[,]\s*(?!true|false)([^\W\d][\w-]*+)(?!\s*=)", bare):
        return f'Words go in quotes: "{word[1][:40]}".'
    if bare.lstrip().startswith(("[", "{")):
        return "Put one comma between each two things, and write each pair in { } as name = value."
    return 'This must be one whole number, "words in quotes", true, false, or a [list] of them.'


def _line_in(error: tomllib.TOMLDecodeError) -> int:
    found = re.search(r"at line (\d+)", str(error))
    return int(found[1]) if found else 0
