"""Reading many cards from one line, which is what pasting a list into a one-line box leaves.

>>> [(each.name, each.count) for each in read_run(content, "3x Cinder Imp 2 Spark Kindle x3")]
[('Cinder Imp', '3'), ('Spark', '2'), ('Kindle', '3')]
"""

import re
from dataclasses import dataclass

from engine.core.words import did_you_mean
from engine.whisperer.cards import Content, name_key

_LONGEST_NAME = 4
_HEADING = re.compile(
    r"\\n|\band\b|\btotal(?: cards)?\W*[0-9]+(?: cards)?|\b(?:souls|swifts|constants)\b(?: ?\([0-9]+\))?",
    re.IGNORECASE,
)
_PIECE = re.compile(
    r"(?P<count>(?:(?<!\w)[x×] ?|(?<!\S)-)?[0-9]+(?:\.[0-9]+)?(?: ?[x×](?!\w))?)"
    r"|(?P<word>[^\W\d_]+(?:['’‘ʼ-][^\W\d_]+)*)|[,;|/]",
    re.IGNORECASE,
)


@dataclass
class Entry:
    name: str
    known: bool
    count: str | None = None
    doubtful: bool = False
    """The count beside it could as well be its neighbour's."""


@dataclass(frozen=True)
class _Count:
    number: str
    backward: bool | None
    """Whether the way it is written ties it to the name before; None if that does not tell."""


def read_run(content: Content, text: str) -> list[Entry]:
    """The names on a line, each with its count. Empty if the line is no run of cards."""
    items = _items(content, _HEADING.sub(",", text))
    names = [item for item in items if isinstance(item, Entry)]
    known = sum(name.known for name in names)
    if known < 2 or (len(items) - len(names) < 2 and known < max(3, len(names) - 1)):
        return []
    if items[0] is names[0] and _is_title(content, names[0], items[-1]):
        del items[0], names[0]
    shape = "".join("n" if isinstance(item, Entry) else "c" for item in items)
    for chain in re.finditer("c(?:nc)*n?|n(?:cn)*c?", shape):
        if not _share_counts(items[chain.start() : chain.end()]):
            return []
    return names


def _is_title(content: Content, first: Entry, last: Entry | _Count) -> bool:
    if first.known or isinstance(last, _Count):
        return False
    return not did_you_mean(first.name, (card.name for card in content.cards))


def _items(content: Content, text: str) -> list[Entry | _Count]:
    pieces = list(_PIECE.finditer(text))
    items: list[Entry | _Count] = []
    words: list[str] = []
    for place, piece in enumerate(pieces):
        if piece["word"]:
            words.append(piece["word"])
            continue
        items += _names(content, words)
        if count := piece["count"]:
            leads_name = place + 1 < len(pieces) and bool(pieces[place + 1]["word"])
            backward = _leaning(count.lower(), bool(words), leads_name)
            items.append(_Count(count.strip("xX× "), backward))
        words = []
    return items + _names(content, words)


def _leaning(count: str, follows_name: bool, leads_name: bool) -> bool | None:
    if follows_name != leads_name:
        return follows_name
    return True if count[0] in "x×" else False if count[-1] in "x×" else None


def _names(content: Content, words: list[str]) -> list[Entry]:
    """The cards in these words, and the stretches between them that name none."""
    names: list[Entry] = []
    while words:
        lengths = range(min(_LONGEST_NAME, len(words)), 0, -1)
        length = next((n for n in lengths if name_key("".join(words[:n])) in content.by_name), 0)
        if not length and names and not names[-1].known:
            names[-1].name += f" {words[0]}"
        else:
            names.append(Entry(" ".join(words[: length or 1]), bool(length)))
        words = words[length or 1 :]
    return names


def _share_counts(chain: list[Entry | _Count]) -> bool:
    """Give each count of an alternating chain to a name beside it. False if there are too many counts."""
    leads, trails = isinstance(chain[0], _Count), isinstance(chain[-1], _Count)
    if leads and trails:
        return False
    for place, count in enumerate(chain):
        if isinstance(count, _Count):
            backward = trails if leads or trails else count.backward
            name = chain[place - 1 if backward else place + 1]
            if isinstance(name, Entry):
                name.doubtful = backward is None or name.count is not None
                name.count = count.number
    return True
