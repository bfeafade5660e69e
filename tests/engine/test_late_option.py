"""An option whose forecast is worked out only when it is read."""

import pickle

from engine.core.contract import LateOption, Option

WHOLE = Option("raid", "Raid", 3, final=True, warning="A1 falls", note="Deals 4.", confirm="Sure?")


def late(asked):
    return LateOption("raid", "Raid", 3, final=True, foresee=lambda: asked.append(1) or WHOLE)


def test_choosing_works_out_no_forecast_and_reading_works_it_out_once():
    option = late(asked := [])
    assert (option.token, option.label, option.cost, option.final) == ("raid", "Raid", 3, True)
    assert not asked
    assert (option.warning, option.note, option.confirm) == ("A1 falls", "Deals 4.", "Sure?")
    assert len(asked) == 1


def test_it_compares_prints_and_pickles_as_the_whole_option():
    assert late([]) == WHOLE == late([]) == late([]) and hash(late([])) == hash(WHOLE)
    assert late([]) != Option("raid", "Raid", 3, final=True)
    assert repr(late([])) == repr(WHOLE) and pickle.loads(pickle.dumps(late([]))) == WHOLE
