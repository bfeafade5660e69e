"""What every game's reading of typed actions shares: other words for a verb, filler, and long names."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from engine.core.contract import Words
from engine.core.words import split_words

_VERBS = {"done": "end", "endturn": "end", "end-turn": "end"}
_FILLERS = frozenset(("at", "on", "the", "to", "turn", "with"))


class Vocabulary:
    """A game's own aliases and filler words, on top of those that all games forgive."""

    def __init__(self, verbs: Mapping[str, str] | None = None, fillers: Iterable[str] = ()) -> None:
        self.verbs = {**_VERBS, **(verbs or {})}
        self.fillers = _FILLERS.union(fillers)

    def verb(self, word: str) -> str:
        return self.verbs.get(word, word)

    def without_fillers(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if word not in self.fillers]

    def tokens(
        self, words: Sequence[str], find: Callable[[Sequence[str]], str | None], longest: int
    ) -> list[str]:
        """Turn each run of up to `longest` words that `find` knows into its token, and drop other filler."""
        tokens, start = [], 0
        while start < len(words):
            for end in range(min(len(words), start + longest), start, -1):
                if found := find(words[start:end]):
                    tokens.append(found)
                    break
            else:
                if words[start] not in self.fillers:
                    tokens.append(words[start])
            start = end
        return tokens

    def parse(self, text: str) -> Words:
        """The whole reading, for a game whose tokens are lower-case words."""
        words = self.without_fillers(split_words(text))
        return (self.verb(words[0]), *words[1:]) if words else ()
