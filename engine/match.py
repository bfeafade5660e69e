"""A match: one reducer that makes the checks all games share, and keeps the log."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Generic, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.act import Act, Tally
from engine.contract import (
    Event,
    IllegalAction,
    Outcome,
    S,
    Status,
    Step,
    UnfinishedAction,
    Words,
    player,
)
from engine.dice import FairDice
from engine.edition import Edition, canonical_json, edition
from engine.view import View
from engine.words import listed

FORMAT = 1
TURN_LIMIT = 200
MAX_ACTION_LENGTH = 500
MAX_UNDO = 20

_NOTHING_TO_UNDO = "There is nothing of yours to undo."
_OUT_OF_TURNS = Outcome((), f"Nobody won within {TURN_LIMIT} turns a seat.", "turn limit")


class Entry(Struct, frozen=True, gc=False, omit_defaults=True):
    """One record of the log. Its action, rolls and tallies are secret until the match is over."""

    kind: Literal["start", "play", "undo", "resign", "end", "note"]
    turn: int
    seat: int | None = None
    action: str = ""
    rolls: tuple[tuple[int, int], ...] = ()
    """Each as (sides, face)."""
    events: tuple[Event, ...] = ()
    tallies: tuple[Tally, ...] = ()
    outcome: Outcome | None = None
    """The ending that an `end` entry imposes."""

    def events_for(self, seat: int | None) -> list[Event]:
        """The one filter that keeps secrets out of logs."""
        return [event for event in self.events if event.seats is None or seat in event.seats]


class Position(Struct, Generic[S], frozen=True, omit_defaults=True):
    """Everything about a match that changes, bar its log."""

    state: S
    dice_counter: int
    last_seat: int | None = None
    earlier: tuple[S, ...] = ()
    """The states that `last_seat` may undo back to."""
    barrier: str = ""
    """What stops undo from going further."""
    resigned: tuple[int, ...] = ()
    ended: Outcome | None = None


class _Dump(Struct, frozen=True):
    format: int
    game: str
    rules_version: int
    options: dict[str, str]
    seed: bytes
    content: msgspec.Raw
    position: msgspec.Raw
    log: tuple[Entry, ...]


# Newest first, as (entry, the rest), so that a new match shares its past with the old one.
_History = tuple[Entry, "_History"] | None


class Match:
    """An immutable match. Whatever changes it returns a new one.

    >>> match = Match.new("soul-gems", seed=b"example")
    >>> match = match.play(match.waiting_on[0], "colour white")
    """

    __slots__ = ("_history", "_position", "edition", "seed", "status")

    def __init__(self, edition: Edition, seed: bytes, position: Position[Any], history: _History) -> None:
        self.edition = edition
        self.seed = seed
        self._position = position
        self._history = history
        status = edition.rules.status(position.state)
        outcome = position.ended or status.outcome or (_OUT_OF_TURNS if status.round > TURN_LIMIT else None)
        self.status: Status = Status((), status.turn, status.round, None, outcome) if outcome else status

    @classmethod
    def new(cls, game: str, seed: bytes, options: Mapping[str, str] | None = None) -> "Match":
        return cls.begin(edition(game, options), seed)

    @classmethod
    def begin(cls, edition: Edition, seed: bytes) -> "Match":
        if not isinstance(seed, bytes):
            raise TypeError(f"The seed must be bytes, not {type(seed).__name__}.")
        dice = FairDice(seed)
        act = Act(dice)
        state = edition.rules.start(act)
        entry = Entry("start", 0, None, "", tuple(dice.rolls), tuple(act.events), tuple(act.tallies))
        return cls(edition, seed, Position(state, dice.counter), (entry, None))

    @property
    def seats(self) -> tuple[int, ...]:
        return self.edition.game.seats

    @property
    def waiting_on(self) -> tuple[int, ...]:
        return self.status.waiting_on

    @property
    def turn(self) -> int:
        return self.status.turn

    @property
    def outcome(self) -> Outcome | None:
        return self.status.outcome

    @property
    def state(self) -> Any:
        """The game's own state, secrets included."""
        return self._position.state

    @property
    def log(self) -> list[Entry]:
        """Oldest first. A match restored from a snapshot has only what happened since."""
        entries = []
        history = self._history
        while history:
            entry, history = history
            entries.append(entry)
        return entries[::-1]

    @property
    def last_entry(self) -> Entry:
        if self._history is None:
            raise LookupError("Nothing has happened since this match was restored.")
        return self._history[0]

    def events(self, seat: int | None) -> tuple[Event, ...]:
        self._check_viewer(seat)
        return tuple(event for entry in self.log for event in entry.events_for(seat))

    def view(self, seat: int | None) -> View[Any]:
        self._check_viewer(seat)
        rules, state = self.edition.rules, self.state
        return View(
            self.edition.game.id, seat, self.status, rules.roles(state), rules.table(state, seat), rules
        )

    def describe(self, seat: int | None) -> str:
        text = self.edition.rules.describe(self.view(seat).table)
        return f"{text}\nThe match is over. {self.outcome.reason}" if self.outcome else text

    def parse(self, seat: int, text: str) -> Words:
        if len(text) > MAX_ACTION_LENGTH:
            raise IllegalAction(f"An action is at most {MAX_ACTION_LENGTH} characters long.")
        if seat not in self.status.waiting_on:
            self._check_live(seat)
            if not self.edition.game.aside:
                raise self._not_awaited()
        return self.edition.rules.parse(self._position.state, seat, text)

    def choices(self, seat: int, words: Sequence[str] = ()) -> Step:
        """The step after `words`. The root is empty for a seat that has nothing to decide."""
        words = tuple(words)
        if seat not in self.status.waiting_on:
            self._check_viewer(seat)
            if not words and (self.outcome or not self.edition.game.aside):
                return Step()
            if words:
                self._check_aside(seat, words)
        return self.edition.rules.choices(self._position.state, seat, words)

    def default_action(self, seat: int) -> str:
        """The harmless action that a timeout plays."""
        self._check_live(seat)
        if seat not in self.waiting_on:
            raise self._not_awaited()
        return " ".join(self.edition.rules.default_action(self.state, seat))

    def play(self, seat: int, action: str) -> "Match":
        return self.play_words(seat, self.parse(seat, action))

    def play_words(self, seat: int, words: Words) -> "Match":
        before, rules = self._position, self.edition.rules
        if seat not in self.status.waiting_on:
            self._check_aside(seat, words)
        dice = FairDice(self.seed, before.dice_counter)
        act = Act(dice)
        try:
            if not words:
                raise IllegalAction("Name an action.")
            state = rules.apply(before.state, seat, words, act)
        except IllegalAction as refusal:
            raise self._unfinished(seat, words) or refusal from None
        turn = self.status.turn
        entry = Entry(
            "play", turn, seat, " ".join(words), tuple(dice.rolls), tuple(act.events), tuple(act.tallies)
        )
        if self.edition.game.is_aside(words):
            # Undo must neither reveal an aside nor lose it, so it is carried into the earlier states too.
            earlier = tuple(self._with_aside(old, seat, words) for old in before.earlier)
            return self._next(replace(before, state=state, earlier=earlier), entry)

        if act.sealed:
            earlier, barrier = (), act.sealed
        elif before.last_seat not in (seat, None):
            earlier, barrier = (before.state,), "another player's action"
        elif len(before.earlier) == MAX_UNDO:
            earlier, barrier = (*before.earlier[1:], before.state), f"more than {MAX_UNDO} actions"
        else:
            earlier, barrier = (*before.earlier, before.state), before.barrier
        after = self._next(Position(state, dice.counter, seat, earlier, barrier, before.resigned), entry)
        if earlier and (after.status.turn != turn or seat not in after.status.waiting_on):
            after._position = replace(after._position, earlier=(), barrier="the end of a turn")
        return after

    def can_undo(self, seat: int) -> bool:
        return not self.outcome and self._position.last_seat == seat and bool(self._position.earlier)

    def undo(self, seat: int) -> "Match":
        self._check_live(seat)
        before = self._position
        if not self.can_undo(seat):
            cause = before.barrier if before.last_seat in (seat, None) else "another player's action"
            raise IllegalAction(f"Undo cannot go back across {cause}." if cause else _NOTHING_TO_UNDO)
        entry = Entry("undo", self.turn, seat, events=(Event(f"{player(seat)} takes back an action."),))
        return self._next(replace(before, state=before.earlier[-1], earlier=before.earlier[:-1]), entry)

    def resign(self, seat: int) -> "Match":
        """Give up. A side loses once all its seats have; until then the seat is handed on and plays on."""
        self._check_live(seat)
        game = self.edition.game
        resigned = tuple(sorted({*self._position.resigned, seat}))
        text, ended = f"{player(seat)} resigns, and the seat is handed on.", None
        if all(ally in resigned for ally in game.side_of(seat).seats):
            text = f"{player(seat)} resigns."
            ended = Outcome(game.opponents(seat), f"{player(seat)} resigned.", "resignation")
        position = replace(self._position, resigned=resigned, ended=ended)
        return self._next(position, Entry("resign", self.turn, seat, events=(Event(text),)))

    def end(self, outcome: Outcome) -> "Match":
        """Impose an ending from outside the rules: an agreed draw, a forfeit, a moderator's decision."""
        if self.outcome:
            raise IllegalAction("The match is over.")
        entry = Entry("end", self.turn, events=(Event(outcome.reason),), outcome=outcome)
        return self._next(replace(self._position, ended=outcome), entry)

    def note(self, text: str) -> "Match":
        """Log something public that happened at the table, such as a timeout."""
        return self._next(self._position, Entry("note", self.turn, events=(Event(text),)))

    def redo(self, entry: Entry) -> "Match":
        """Do again what a logged entry did."""
        if entry.kind == "end" and entry.outcome:
            return self.end(entry.outcome)
        if entry.kind == "note" and entry.events:
            return self.note(entry.events[0].text)
        if entry.seat is None or entry.kind in ("start", "end", "note"):
            raise IllegalAction(f"This {entry.kind} entry cannot stand here.")
        if entry.kind == "play":
            return self.play(entry.seat, entry.action)
        return self.undo(entry.seat) if entry.kind == "undo" else self.resign(entry.seat)

    def snapshot(self) -> str:
        """The position as JSON, without the seed, the content or the log."""
        return canonical_json(self._position)

    @classmethod
    def restore(cls, edition: Edition, seed: bytes, snapshot: str | bytes) -> "Match":
        return cls(edition, seed, _position_decoder(edition.game.state_type).decode(snapshot), None)

    def dumps(self) -> str:
        """The whole match as canonical JSON, secrets included."""
        pinned, game = self.edition, self.edition.game
        content, position = msgspec.Raw(pinned.content_json), msgspec.Raw(self.snapshot())
        options, log = dict(pinned.options), tuple(self.log)
        return canonical_json(
            _Dump(FORMAT, game.id, game.rules_version, options, self.seed, content, position, log)
        )

    @classmethod
    def loads(cls, text: str | bytes) -> "Match":
        """The match that `dumps` wrote, or ValueError."""
        try:
            dump = msgspec.json.decode(text, type=_Dump)
            if dump.format > FORMAT:
                raise ValueError(f"This match was saved by a newer Longtable, in format {dump.format}.")
            content = msgspec.json.format(bytes(dump.content), indent=-1).decode()
            match = cls.restore(edition(dump.game, dump.options, content), dump.seed, bytes(dump.position))
        except (msgspec.MsgspecError, RecursionError, LookupError) as error:
            raise ValueError(f"This is not a saved match: {error}") from error
        for entry in dump.log:
            match._history = (entry, match._history)
        return match

    def _next(self, position: Position[Any], entry: Entry) -> "Match":
        return Match(self.edition, self.seed, position, (entry, self._history))

    def _with_aside(self, state: Any, seat: int, words: Words) -> Any:
        try:
            return self.edition.rules.apply(state, seat, words, Act(FairDice(b"")))
        except IllegalAction:
            return state

    def _unfinished(self, seat: int, words: Words) -> UnfinishedAction | None:
        try:
            step = self.choices(seat, words)
        except IllegalAction:
            return None
        return UnfinishedAction(words, step.prompt) if step.options and not step.complete else None

    def _check_viewer(self, seat: int | None) -> None:
        if seat is not None and seat not in self.seats:
            raise IllegalAction(f"There is no seat {seat!r}; the seats are 0 to {len(self.seats) - 1}.")

    def _check_live(self, seat: int) -> None:
        if seat is None:
            raise IllegalAction("A spectator cannot act.")
        self._check_viewer(seat)
        if self.outcome:
            raise IllegalAction("The match is over.")

    def _check_aside(self, seat: int, words: Words) -> None:
        self._check_live(seat)
        if not self.edition.game.is_aside(words):
            raise self._not_awaited()

    def _not_awaited(self) -> IllegalAction:
        awaited = listed(map(player, self.waiting_on))
        return IllegalAction(f"It is not your turn: the match is waiting on {awaited}.")


@cache
def _position_decoder(state_type: type) -> msgspec.json.Decoder[Position[Any]]:
    return msgspec.json.Decoder(Position[state_type])  # type: ignore[valid-type]
