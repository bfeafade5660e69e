"""A match: one reducer that makes the checks all games share, and keeps the log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.core import dump, record, wording
from engine.core.act import Act
from engine.core.contract import IllegalAction, Outcome, Status, Step, UnfinishedAction, Words, player
from engine.core.dice import FairDice, seed_hash
from engine.core.edition import Edition, canonical_json
from engine.core.events import Ended, Ending, Note, Reseeded, Resigned, Undone
from engine.core.game import Advice, Level
from engine.core.log import Entry, Origin, recent, story
from engine.core.position import Position, decode_position
from engine.core.view import View
from engine.core.wording import Line
from engine.core.words import listed
from engine.play import chances, players
from engine.registry import edition, recommended

TURN_LIMIT = 200
MAX_ACTION_LENGTH = 500
MAX_UNDO = 20

_NOTHING_TO_UNDO = "There is nothing of yours to undo."
_OUT_OF_TURNS = Outcome((), f"Nobody won within {TURN_LIMIT} turns a seat.", "turn limit", Ending.TURN_LIMIT)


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
    def new(
        cls, game: str, seed: bytes, options: Mapping[str, str] | None = None, *, plain: bool = False
    ) -> "Match":
        """Options that are left out are the recommended ones, or with `plain` the designers' own rules."""
        usual = {} if plain else recommended(game)
        return cls.begin(edition(game, {**usual, **(options or {})}), seed)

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
    def seeds(self) -> tuple[bytes, ...]:
        """The first, and each that `reseed` brought in."""
        return (self.seed, *self._position.later_seeds)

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
        """Oldest first. A match restored from a snapshot has only the end of its log."""
        return list(self._newest_first())[::-1]

    @property
    def last_entry(self) -> Entry:
        if self._history is None:
            raise LookupError("Nothing has happened since this match was restored.")
        return self._history[0]

    def events(self, seat: int | None) -> tuple[Line, ...]:
        self._check_viewer(seat)
        events = (event for entry in self.log for event in entry.as_told.events_for(seat))
        return tuple(wording.lines(self.edition.rules, events))

    def recent(self, seat: int | None) -> list[Entry]:
        """The end of the log that a view is made from."""
        return recent(self.edition.game, self._newest_first(), self.turn, seat)

    def view(self, seat: int | None) -> View[Any]:
        self._check_viewer(seat)
        game, rules, state = self.edition.game, self.edition.rules, self.state
        events = tuple(story(game, self.recent(seat), seat))
        return View(game.id, seat, self.status, rules.roles(state), rules.table(state, seat), rules, events)

    def table(self, seat: int | None) -> Any:
        """The part of a view that rules and computer players work from."""
        self._check_viewer(seat)
        return self.edition.rules.table(self.state, seat)

    def describe(self, seat: int | None) -> str:
        text = self.edition.rules.describe(self.table(seat))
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
        self._check_awaited(seat)
        return " ".join(self.edition.rules.default_action(self.state, seat))

    def advise(self, seat: int, level: str = Level.NORMAL) -> str:
        """The action that a computer of this level would play next. The same view gives the same advice."""
        self._check_awaited(seat)
        table = self.table(seat)
        rng = Random(canonical_json(table))
        return " ".join(players.advise(self.edition, _level(level), seat, table, rng).words)

    def chances(self) -> tuple[float, ...]:
        """For each seat, its side's chance of winning, from what a spectator knows; () without a model.

        Models are fitted to the starts of turns, which is when to ask.
        """
        return chances.of_state(self.edition, self.state, self.status)

    def follow(self, seat: int, advice: Advice) -> "Match":
        """Play the advice, and its plan for as long as nothing unforeseen can have happened."""
        match = self.play_words(seat, advice.words)
        for words in advice.then:
            if not match.can_undo(seat):
                break
            match = match.play_words(seat, words)
        return match

    def play(self, seat: int, action: str) -> "Match":
        return self.play_words(seat, self.parse(seat, action))

    def play_words(self, seat: int, words: Words) -> "Match":
        before, rules = self._position, self.edition.rules
        if seat not in self.status.waiting_on:
            self._check_aside(seat, words)
        dice = FairDice(self.seeds[-1], before.dice_counter)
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
        position = Position(
            state, dice.counter, seat, earlier, barrier, before.resigned, None, before.later_seeds
        )
        after = self._next(position, entry)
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
        entry = Entry("undo", self.turn, seat, events=(Undone(seat),))
        return self._next(replace(before, state=before.earlier[-1], earlier=before.earlier[:-1]), entry)

    def resign(self, seat: int) -> "Match":
        """Give up. A side loses once all its seats have; until then the seat is handed on and plays on."""
        self._check_live(seat)
        game = self.edition.game
        resigned = tuple(sorted({*self._position.resigned, seat}))
        ended = None
        if all(ally in resigned for ally in game.side_of(seat).seats):
            ended = wording.outcome_of(Ended(Ending.RESIGNATION, game.opponents(seat), seat))
        position = replace(self._position, resigned=resigned, ended=ended)
        return self._next(position, Entry("resign", self.turn, seat, events=(Resigned(seat, not ended),)))

    def end(self, ending: Ending, winners: tuple[int, ...] = (), seat: int = 0) -> "Match":
        """Impose an ending from outside the rules: an agreed draw, `seat`'s forfeit, a decision."""
        self._check_not_over()
        event = Ended(ending, winners, seat)
        outcome = wording.outcome_of(event)
        entry = Entry("end", self.turn, events=(event,), outcome=outcome)
        return self._next(replace(self._position, ended=outcome), entry)

    def reseed(self, seed: bytes) -> "Match":
        """Go on with a new seed, so that no roll or draw that was seen from this position comes again."""
        self._check_not_over()
        before, dice = self._position, FairDice(seed)
        act = Act(dice)
        act.report(Reseeded(seed_hash(seed)))
        position = replace(
            before,
            state=self.edition.rules.redeal(before.state, act),
            dice_counter=dice.counter,
            earlier=(),  # They hold the old order of the cards.
            barrier="a new seed",
            later_seeds=(*before.later_seeds, seed),
        )
        entry = Entry("reseed", self.turn, rolls=tuple(dice.rolls), events=tuple(act.events), seed=seed.hex())
        return self._next(position, entry)

    def branch(self, seed: bytes, seat: int, origin: Origin = ()) -> "Match":
        """A new match from this position, with its own dice and log. What `seat` cannot see is redealt."""
        self._check_live(seat)
        if not self.turn:
            raise IllegalAction("A match cannot be taken up until its set-up is over.")
        dice = FairDice(seed)
        state = self.edition.rules.deal_unseen(self.state, seat, Act(dice))
        entry = Entry("start", self.turn, seat, rolls=tuple(dice.rolls), origin=origin)
        return Match(self.edition, seed, Position(state, dice.counter), (entry, None))

    def note(self, event: Note) -> "Match":
        """Log something public that happened at the table, such as a timeout."""
        return self._next(self._position, Entry("note", self.turn, events=(event,)))

    def redo(self, entry: Entry) -> "Match":
        """Do again what a logged entry did."""
        event = entry.events[0] if entry.events else None
        if entry.kind == "end" and entry.outcome and self._can_be_imposed(entry.outcome):
            loser = next((seat for seat in self.seats if seat not in entry.outcome.winners), 0)
            seat = event.seat if isinstance(event, Ended) else loser
            return self.end(entry.outcome.ending, entry.outcome.winners, seat)
        if entry.kind == "reseed" and entry.seed:
            return self.reseed(bytes.fromhex(entry.seed))
        if entry.kind == "note" and isinstance(event, Note):
            return self.note(event)
        if entry.seat is None or entry.kind not in ("play", "undo", "resign"):
            raise IllegalAction(f"This {entry.kind} entry cannot stand here.")
        if entry.kind == "play":
            return self.play(entry.seat, entry.action)
        return self.undo(entry.seat) if entry.kind == "undo" else self.resign(entry.seat)

    def without_log(self) -> "Match":
        return Match(self.edition, self.seed, self._position, None)

    def export(self, players: Sequence[str]) -> bytes:
        """Its record, which holds secrets only once it is over. The match must have its whole log."""
        return record.write(self.edition, self.seed, self.log, self.outcome, players)

    def snapshot(self) -> str:
        """The position as JSON, without the first seed, the content or the log."""
        return canonical_json(self._position)

    @classmethod
    def restore(
        cls, edition: Edition, seed: bytes, snapshot: str | bytes, entries: Iterable[Entry] = ()
    ) -> "Match":
        """The match at a snapshot. `entries` are the end of its log, for views to be made from."""
        return cls(edition, seed, decode_position(edition.game, snapshot), _linked(entries))

    def dumps(self) -> str:
        """The whole match as canonical JSON, secrets included."""
        return dump.write(self.edition, self.seed, self.snapshot(), self.log)

    @classmethod
    def loads(cls, text: str | bytes) -> "Match":
        """The match that `dumps` wrote, or ValueError."""
        with dump.explained():
            pinned, seed, position, entries = dump.read(text, edition, cls.begin)
            return cls(pinned, seed, position, _linked(entries))

    def _newest_first(self) -> Iterator[Entry]:
        history = self._history
        while history:
            entry, history = history
            yield entry

    def _can_be_imposed(self, outcome: Outcome) -> bool:
        are_seats = sorted(outcome.winners) == sorted({*outcome.winners} & {*self.seats})
        return are_seats and outcome.ending not in (Ending.RULES, Ending.TURN_LIMIT)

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
        self._check_not_over()

    def _check_not_over(self) -> None:
        if self.outcome:
            raise IllegalAction("The match is over.")

    def _check_awaited(self, seat: int) -> None:
        self._check_live(seat)
        if seat not in self.waiting_on:
            raise self._not_awaited()

    def _check_aside(self, seat: int, words: Words) -> None:
        self._check_live(seat)
        if not self.edition.game.is_aside(words):
            raise self._not_awaited()

    def _not_awaited(self) -> IllegalAction:
        awaited = listed(map(player, self.waiting_on))
        return IllegalAction(f"It is not your turn: the match is waiting on {awaited}.")


def _linked(entries: Iterable[Entry]) -> _History:
    history: _History = None
    for entry in entries:
        history = (entry, history)
    return history


def _level(typed: str) -> Level:
    try:
        return Level(str(typed).strip().lower())
    except ValueError:
        raise ValueError(f"There is no level {typed!r}; choose from {', '.join(Level)}.") from None
