"""A server's packs: their versions, their limits, their results, and what becomes of them."""

import pytest
from sqlmodel import Session, SQLModel, create_engine, select

from bot.errors import Refusal
from bot.limits import MAX_PACK_VERSIONS, MAX_PACKS, PACK_UPLOADS, Throttle
from bot.service import servers
from bot.service.accounts import privacy
from bot.service.lifecycle import progress
from bot.service.lifecycle.starting import start_match
from bot.service.matches.stored import load
from bot.service.packs import details, drafts, finding, uploads
from bot.service.packs.uploads import Which
from bot.service.transaction import Transaction
from bot.store.tables import ContentRow, LeagueRow, PackRow, PackVersionRow
from bot.tournament import Format
from bot.values import Pace, Person, Terms, Venue
from engine.core.events import Ending
from engine.core.game import Level
from engine.play.trial.report import Report
from engine.registry import find_game, read_pack
from tests.packs import gems, imps

HERE, THERE = 1, 2
ANN, BEN = Person(10, "Ann"), Person(11, "Ben")


@pytest.fixture
def tx():
    engine = create_engine("sqlite://")
    SQLModel.metadata.create_all(engine)
    with Session(engine) as db:
        db.connection().exec_driver_sql("PRAGMA foreign_keys = ON")
        yield Transaction(db, 0)
    engine.dispose()


def upload(tx, file, server=HERE, who=ANN):
    return uploads.save(tx, server, who.id, read_pack(file), file)[0]


def numbers(tx, name="Quick"):
    return [each.number for each in finding.versions(tx, HERE, name)]


def begin(tx, name="Quick", holders=(ANN, BEN), server=HERE):
    pack = finding.find(tx, server, name)
    return start_match(tx, Terms(find_game(pack.game), Venue(server, 5), pack=pack), holders)


def rows(tx, table):
    return tx.db.exec(select(table)).all()


def test_only_other_content_makes_a_version_and_the_same_keeps_the_newer_file(tx):
    first = upload(tx, gems(30))
    commented = gems(30) + b"# Worth another look.\n"
    assert uploads.save(Transaction(tx.db, 60), HERE, BEN.id, read_pack(commented), commented) == (
        first,
        False,
    )
    kept = details.look_up(tx, HERE, first)
    assert (kept.file, kept.user_id, kept.uploaded_at) == (commented, BEN.id, 60)
    second = details.look_up(tx, HERE, upload(tx, gems(40)))
    assert second.listed.number == finding.find(tx, HERE, " qUICK").number == 2
    (change,) = second.since_previous
    assert "30 → 40" in str(change)


def test_a_name_belongs_to_one_game(tx):
    upload(tx, gems(30))
    with pytest.raises(Refusal, match="Quick is a pack for Soul Gems, and this one is for Whisperer"):
        upload(tx, imps(name="quick"))


def test_a_number_is_not_given_again_after_a_removal(tx):
    upload(tx, gems(30))
    uploads.remove(tx, HERE, upload(tx, gems(31)), Which.ONE)
    assert finding.find(tx, HERE, "Quick").number == 1
    uploads.remove(tx, HERE, upload(tx, gems(32)), Which.ALL)
    assert not finding.listed(tx, HERE) and not rows(tx, ContentRow)
    upload(tx, gems(30))
    assert numbers(tx) == [4]


@pytest.mark.parametrize(("which", "left"), [(Which.ONE, [1, 3]), (Which.OLDER, [2, 3]), (Which.ALL, [3])])
def test_a_removal_spares_what_was_uploaded_after_it_was_asked_for(tx, which, left):
    _, second, _ = (upload(tx, gems(lp)) for lp in (30, 31, 32))
    uploads.remove(tx, HERE, second, which)
    assert numbers(tx) == left


def test_a_match_and_a_league_keep_a_removed_version(tx):
    upload(tx, gems(30))
    stored = begin(tx)
    newest = upload(tx, gems(40))
    digest = finding.find(tx, HERE, "Quick").content_hash
    place = {"guild_id": HERE, "channel_id": 5, "parent_id": None, "in_place": False, "private": False}
    terms = {"game": "soul-gems", "format": Format.SWISS, "options": {}, "pace": Pace.NONE, "points": []}
    tx.db.add(LeagueRow(name="Cup", round_days=1, content_hash=digest, **place, **terms))
    uploads.remove(tx, HERE, newest, Which.ALL)
    assert load(tx, stored.id).edition.content_json == read_pack(gems(30)).content_json
    assert {row.hash for row in rows(tx, ContentRow)} == {stored.row.content_hash, digest}


def test_packs_and_versions_are_limited(tx):
    for number in range(MAX_PACKS - 1):
        upload(tx, gems(30, f"Pack {number}"))
    for lp in range(MAX_PACK_VERSIONS):
        upload(tx, gems(30 + lp))
    with pytest.raises(Refusal, match="at most 20 packs"):
        upload(tx, gems(30, "One more"))
    with pytest.raises(Refusal, match="at most 50 versions"):
        upload(tx, gems(29))
    upload(tx, gems(31, "Pack 0"))
    upload(tx, gems(30), THERE)


def test_the_hours_uploads_are_remembered_for_the_whole_hour():
    throttle = Throttle()
    for _ in range(PACK_UPLOADS.count):
        throttle.spend(PACK_UPLOADS, HERE, 0)
    throttle.forget_old(3000)
    with pytest.raises(Refusal, match="Try again in 10 min"):
        throttle.spend(PACK_UPLOADS, HERE, 3000)
    throttle.spend(PACK_UPLOADS, HERE, 3600)


def test_a_version_whose_trial_crashed_is_kept_but_not_played(tx):
    upload(tx, gems(30))
    crashed = upload(tx, gems(31))
    uploads.keep_report(tx, crashed, Report(5, crashed=1))
    assert finding.find(tx, HERE, "Quick").number == finding.listed(tx, HERE)[0].number == 1
    assert finding.named(tx, HERE, "Quick").number == 2
    with pytest.raises(Refusal, match="failed its trial"):
        finding.find_by_id(tx, HERE, crashed)
    uploads.keep_report(tx, crashed, Report(5))
    assert finding.find(tx, HERE, "Quick").number == 2


def test_one_server_cannot_reach_anothers_pack(tx):
    theirs = upload(tx, gems(30), THERE)
    assert not finding.listed(tx, HERE, playable=False)
    for attempt in (
        lambda: finding.find(tx, HERE, "Quik"),
        lambda: finding.find_by_id(tx, HERE, theirs),
        lambda: details.look_up(tx, HERE, theirs),
        lambda: uploads.remove(tx, HERE, theirs, Which.ALL),
        lambda: details.look_up(tx, HERE, 2**70),
    ):
        with pytest.raises(Refusal) as refusal:
            attempt()
        assert "Quick" not in str(refusal.value)


def test_a_servers_packs_and_their_content_go_with_its_data(tx):
    upload(tx, gems(30))
    begin(tx)
    upload(tx, gems(31))
    upload(tx, gems(31), THERE)
    assert THERE in servers.known(tx)
    servers.note_membership(tx, [HERE], is_member=False)
    servers.forget(tx, HERE)
    assert [row.guild_id for table in (PackRow, PackVersionRow) for row in rows(tx, table)] == [THERE, THERE]
    assert [row.data for row in rows(tx, ContentRow)] == [read_pack(gems(31)).content_json]


def test_a_persons_uploads_are_exported_and_lose_their_id_on_erasure(tx):
    version = upload(tx, gems(30).decode().encode("utf-16"))
    draft = drafts.keep(tx, ANN.id, "half a pack")
    with pytest.raises(Refusal):
        drafts.read(tx, BEN.id, draft)
    data = privacy.export(tx, ANN.id)
    assert [each["file"] for each in data["packs"]] == [gems(30).decode()]
    assert data["unsaved_packs"] == ["half a pack"]
    privacy.erase(tx, ANN.id)
    data = privacy.export(tx, ANN.id)
    assert not data["packs"] and not data["unsaved_packs"]
    assert details.look_up(tx, HERE, version).user_id is None


def test_results_count_each_versions_finished_matches_by_deck(tx):
    def play(decks, loser, holders=(ANN, BEN), server=HERE):
        stored = begin(tx, "Imps", holders, server)
        for seat, deck in enumerate(decks):
            progress.advance(tx, stored, stored.match.play(seat, f"deck {deck}"), None)
        ended = stored.match.end(Ending.ABORTED) if loser is None else stored.match.resign(loser)
        progress.advance(tx, stored, ended, None)

    upload(tx, imps(2), THERE)
    play(("fire", "water"), 0, server=THERE)
    first = upload(tx, imps(2))
    play(("fire", "water"), 1)
    play(("water", "fire"), 0, (ANN, Level.EASY))
    play(("fire", "fire"), 0)
    play(("fire", "water"), None)
    uploads.remove(tx, HERE, first, Which.ALL)
    second = upload(tx, imps(3))
    begin(tx, "Imps")
    results = details.look_up(tx, HERE, second).results
    assert (results[2].live, results[2].rounds) == (1, [])
    assert (len(results[1].rounds), results[1].with_computer, results[1].draws) == (3, 1, 0)
    names = {each.id: each.name for each in find_game("whisperer").content().starters}
    assert results[1].wins["deck"] == {names["fire"]: [True, True], names["water"]: [False, False]}
