"""A pack's report, from made-up results whose true rates are known; and the matches that it is made from."""

from dataclasses import replace
from itertools import count
from random import Random

import msgspec
import pytest

from engine.core.act import Tally
from engine.core.game import Level
from engine.core.lineup import Lineup, Lot, Seating
from engine.core.packs.schema import Change, Packs
from engine.play import simulation
from engine.play.simulation import Plan, play_out
from engine.play.trial.judging import judge, suspects
from engine.play.trial.playing import Result, Unfinished, attempt, plan_for
from engine.play.trial.report import Report
from engine.play.trial.wording import each_thing, findings
from engine.registry import find_game, read_pack

PACKS = Packs((), list, str, seating=Seating("order", "first", "Going first"), watched={"buy": "Buying a {}"})
DUEL = replace(find_game("whisperer"), packs=PACKS)
TEAMS = replace(find_game("cataclysm"), packs=None)
CARDS = [f"Card {number}" for number in range(30)]
CHANGES = [Change("card", name, name, "added") for name in CARDS]


def duels(matches, seed=0, strong=(), idle=(), first=0.5, rounds=10, cards=CARDS, buys=True):
    """One seat is dealt four cards. Only winners get to use them, bar the idle ones."""
    rng = Random(seed)
    for _ in range(matches):
        holder, starter, held = rng.randrange(2), rng.randrange(2), rng.sample(cards, min(4, len(cards)))
        winner = starter if rng.random() < first else 1 - starter
        winner = holder if set(held) & set(strong) and rng.random() < 0.8 else winner
        used = [Tally("card", name, holder) for name in held if winner == holder and name not in idle]
        tallies = {Tally("order", "first", starter), *used, *[Tally("buy", "Queen", 0)][:buys]}
        lots = tuple(Lot("card", name, holder, "card") for name in held)
        yield Result((winner,), "life", rounds + rng.randrange(-2, 3), frozenset(tallies), lots)


STANDARD = list(duels(100, "standard", cards=[]))


def alarms(results, game=DUEL, standard=STANDARD):
    return [line for line in findings(judge(game, CHANGES, list(results), standard)) if line[0] == "⚠"]


def test_thirty_fair_cards_raise_no_alarm_though_only_winners_use_them():
    assert [alarms(duels(300, seed)) for seed in range(20)] == [[]] * 20


def test_a_strong_card_is_named_and_those_dealt_beside_it_are_not():
    (line,) = alarms(duels(400, strong=["Card 1"], cards=CARDS[:6]))
    assert line.startswith("⚠ Wins too much: Card 1 ") and line.count("Card") == 1


@pytest.mark.parametrize(
    ("fault", "alarm"),
    [
        ({"strong": ["Card 7"]}, "Wins too much: Card 7 "),
        ({"idle": ["Card 3"]}, "Hardly ever used: Card 3, in 0 of "),
        ({"buys": False}, "Hardly ever used: Buying a Queen, in 0 of 500 (standard 100%)"),
        ({"first": 0.75}, "Going first won 7"),
        ({"rounds": 2}, "Very short: 2 turns"),
        ({"rounds": 40}, "Very long: 40 turns; standard 10"),
    ],
)
def test_each_fault_raises_its_own_alarm(fault, alarm):
    (line,) = alarms(duels(500, **fault))
    assert line.startswith(f"⚠ {alarm}")


def test_a_side_that_is_as_strong_in_the_standard_game_is_no_alarm():
    assert not alarms(duels(500, first=0.7), standard=list(duels(100, 1, first=0.7, cards=[])))


def test_matches_that_nobody_wins_are_an_alarm():
    (line,) = alarms(replace(each, winners=()) for each in duels(100, cards=[]))
    assert line == "⚠ Nobody won 100% (96–100); standard 0% (0–4)."


def battles(matches, heroes_win):
    rng = Random(0)
    for _ in range(matches):
        hero, villain, land = (rng.choice(names) for names in ("ABC", "XY", ("Bog", "Hill")))
        winners = (0, 1, 2) if rng.random() < heroes_win(villain, land) else (3,)
        lots = Lot("Hero", hero, 0), Lot("Villain", villain, 3), Lot("map", land, None)
        yield Result(winners, "", 10, frozenset(), lots)


@pytest.mark.parametrize(
    ("heroes_win", "expected"),
    [
        (lambda villain, _: 0.02 if villain == "X" else 0.5, ["Wins too much: X 9", "Heroes won 2"]),
        (lambda _, land: 0.9 if land == "Bog" else 0.5, ["One-sided: Heroes on Bog ", "Heroes won "]),
        (lambda *_: 0.15, ["Heroes won 1"]),
    ],
)
def test_an_uneven_side_is_put_down_to_its_cause_and_not_to_all_who_play_on_it(heroes_win, expected):
    lines = alarms(battles(600, heroes_win), TEAMS, list(battles(100, lambda *_: 0.5)))
    assert len(lines) == len(expected) and all(map(str.startswith, lines, (f"⚠ {e}" for e in expected)))
    assert ";" not in "".join(lines[:-1])


def test_a_card_that_is_too_strong_only_for_the_villain_is_not_lost_among_the_heroes_matches():
    def dealt(seat, holder, heroes_win, matches):
        lot, used = Lot("card", "Doom", seat, "card", holder), frozenset({Tally("card", "Doom", seat)})
        return [replace(each, lots=(lot,), tallies=used) for each in battles(matches, lambda *_: heroes_win)]

    even = list(battles(200, lambda *_: 0.5))
    (line,) = alarms(even + dealt(0, "a Hero", 0.5, 200) + dealt(3, "the Villain", 0.05, 40), TEAMS, even)
    assert line.startswith("⚠ Wins too much: Doom with the Villain 9")


def test_a_few_matches_are_not_judged_and_cards_that_were_seldom_dealt_are_not_passed():
    assert findings(judge(DUEL, CHANGES, list(duels(9, first=1)), STANDARD)) == [
        "9 simulated matches: too few to judge balance by."
    ]
    assert findings(judge(DUEL, CHANGES, list(duels(20)), STANDARD))[-1].startswith(
        "Too few matches to judge"
    )


def test_the_worst_report_is_short_and_is_read_back_as_it_was_stored():
    names = [name.ljust(24, "W") for name in CARDS]
    results = [*duels(900, 0, names[:5], names[5:20], 0.9, 90, names), Unfinished(), Unfinished("KeyError")]
    report = judge(DUEL, [Change("card", n, n, "added") for n in names], results, STANDARD, stuck=True)
    lines = findings(report)
    assert len(lines) <= 8 and len("\n".join(lines)) < 750
    assert "1 match crashed" in lines[1] and report.failed
    assert msgspec.json.decode(msgspec.json.encode(report), type=Report) == report


def test_each_of_a_packs_things_has_a_line_but_for_tokens():
    changes = [*CHANGES[:7], Change("token", "parrot", "Parrot", "added")]
    results = list(duels(400, strong=["Card 1"], idle=["Card 2"], cards=CARDS[:6]))
    lines = each_thing(judge(find_game("whisperer"), changes, results, STANDARD))
    assert sorted(line[:6] for line in lines) == CARDS[:7]
    assert lines[0].startswith("Card 1 ") and lines[-1] == "Card 6: too few matches"
    assert [line[:6] for line in lines if line.endswith("used in 0%")] == ["Card 2"]


PLAN = Plan("whisperer", (Level.EASY, Level.EASY), "seed")


def test_a_lineup_is_played_but_for_the_seat_that_has_a_pick_of_its_own(monkeypatch):
    actions = (0, ("deck", "dark")), (1, ("deck", "light"))
    lineup = Lineup(actions=actions, lots=(Lot("deck", "Dark", 0), Lot("deck", "Light", 1)))
    monkeypatch.setattr(Plan, "lineup", lambda *_: lineup)
    played = play_out(replace(PLAN, picks=("fire", "any")), 0)
    assert {tally[1:] for tally in map(msgspec.structs.astuple, played.tallies) if tally[0] == "deck"} == {
        ("fire", 0),
        ("light", 1),
    }
    assert played.lots == lineup.lots[1:]


def test_a_turn_that_runs_on_is_ended(monkeypatch):
    assert not play_out(PLAN, 0).ran_on
    monkeypatch.setattr(simulation, "MOST_DECISIONS", 4)
    assert play_out(PLAN, 0).ran_on


def test_a_slow_match_is_given_up_and_a_crash_is_kept(monkeypatch):
    assert attempt(PLAN, 0, count().__next__, 20) == Unfinished()
    monkeypatch.setattr(simulation, "advise", lambda *_: {}["imp"])
    assert "KeyError: 'imp'" in attempt(PLAN, 0).traceback


def test_a_card_that_may_be_too_strong_is_a_suspect_until_that_is_settled():
    def suspected(matches):
        results = list(duels(matches, strong=["Card 7"]))
        return suspects(judge(DUEL, CHANGES, results, []))

    assert suspected(20) == () and "Card 7" in suspected(60) and "Card 7" not in suspected(600)


def test_two_matches_in_three_go_to_a_suspect_and_leave_the_length_alone():
    pack = read_pack(find_game("cataclysm").packs.sample().encode())
    plan = replace(plan_for("cataclysm", pack.content_json), suspects=("Wren",))
    has_wren = [any(lot.name == "Wren" for lot in plan.lineup(number).lots) for number in range(60)]
    assert all(has_wren[1::3] + has_wren[2::3]) and not all(has_wren[::3])
    lined_up = [replace(each, suspect="Card 1") for each in duels(200, rounds=90)]
    assert not alarms([*duels(100, 1), *lined_up])


def test_a_card_that_loses_when_it_is_forced_on_a_side_blames_neither_itself_nor_the_side():
    forced = [
        Result((0, 1, 2), "", 10, frozenset({Tally("card", "Nap", 3)}), (Lot("card", "Nap", 3, "card"),))
    ]
    even = list(battles(200, lambda *_: 0.5))
    assert not alarms(even + forced * 200, TEAMS, even)
