"""/pack, with the computer's trial stood in for."""

from io import BytesIO

import pytest
from PIL import Image

from bot.errors import Refusal
from bot.limits import Allowance
from bot.service.packs.details import Details
from bot.service.packs.finding import Listed
from bot.values import PackVersion
from bot.workers.trials import Progress, Trials
from cogs.pack.screens import News, overview, report_screen
from engine.core.packs.reading import MAX_PACK_BYTES, NO_CHANCES, TOO_LARGE
from engine.play.trial.report import Rate, Report, Thing
from engine.registry import read_pack
from images import Picture
from tests.packs import gems
from tests.world import answer, button, labels, picture


@pytest.fixture(autouse=True)
def trials(monkeypatch):
    """What the next trials come to; after those, a report of 300 matches."""
    outcomes = []

    async def run(self, pack, guild_id, on_progress):
        await on_progress(Progress(0, 150, 0.5))
        if isinstance(outcome := outcomes.pop(0) if outcomes else Report(300), Refusal):
            raise outcome
        return outcome

    monkeypatch.setattr(Trials, "run", run)
    return outcomes


async def upload(world, file, actor=None):
    return await world.ask(actor or world.mod, "pack upload", file=("pack.toml", file))


async def open_form(world, message, label):
    """The form, and the text that it opens with."""
    opened = await world.mod.click(message, custom_id=button(message, label)["custom_id"])
    box = opened.modal["components"][-1]["component"]
    return opened, box["value"]


async def test_a_pack_is_uploaded_tried_played_changed_exported_and_removed(world):
    name, first = "*Quick* @here", gems(30, "*Quick* @here").replace(b"\n", b"\r\n")
    reply = await upload(world, first)
    assert reply.ephemeral and "**\\*Quick\\* @\u200bhere** v1" in reply.content
    assert "300 simulated matches" in reply.content and (await picture(reply)).width >= 300
    assert any("▰▰▰▰▰▱▱▱▱▱ 150 matches" in str(body) for _, body in world.sent())
    assert not (await world.press(world.mod, reply, "Play")).ephemeral
    assert "no new version" in (await upload(world, first)).content
    second = (await upload(world, gems(40, name))).content
    assert "Since v1" in second and "30 → 40" in second

    shown = await world.ask(world.alice, "pack show", pack=name, version=1)
    assert "300 simulated matches" in shown.content and labels(shown) == ["Play", "Changes", "Results"]
    changes = (await world.press(world.alice, shown, "Changes")).content
    assert "starting LP 20 → 30" in changes and NO_CHANCES in changes
    exported = await world.ask(world.alice, "pack export", pack=name, version=1)
    assert await exported.attachments[0].read() == first

    question = await world.ask(world.mod, "pack remove", pack=name)
    removal = button(question, "Remove all")["custom_id"]
    assert "for organisers" in (await world.press_id(world.alice, removal)).content
    abroad, channel = await world.elsewhere(world.alice)
    assert not await abroad.autocomplete(channel, "pack show", "pack", "")
    for control in ("pack:1", "pack-file:1", "pack-edit:1", "pack-try:1", "play-pack:1"):
        assert "no longer has" in (await world.press_id(abroad, control, channel.id)).content
    assert "Removed 2 versions" in (await world.press(world.mod, question, "Remove all")).content


async def test_a_first_pack_is_written_and_mended_with_no_file_and_outlives_its_trial(world, trials):
    form, sample = await open_form(world, await world.ask(world.mod, "pack list"), "Soul Gems")
    assert 'game = "soul-gems"' in sample
    slip = gems(30).decode().replace("numbers", "numbrs")
    problems = answer(await world.mod.submit_modal(form, {"text": slip}))
    assert "Not saved" in problems.content and "Did you mean" in problems.content
    form, kept = await open_form(world, problems, "Mend it")
    assert kept == slip.strip()
    note = form.modal["components"][0]["content"]
    assert "numbrs" in note and "Did you mean" in note and "Line" not in note
    trials.append(Refusal("I am restarting."))
    saved = answer(await world.mod.submit_modal(form, {"text": gems(30).decode()}))
    assert "Not tried yet" in saved.content and "Play" in labels(saved)
    await world.restart()
    tried = await world.press(world.mod, saved, "Try it")
    assert "300 simulated matches" in tried.content and "Try it" not in labels(tried)
    assert (await open_form(world, tried, "Edit"))[1] == gems(30).decode().strip()


async def test_refusals_say_why_and_slips_do_not_use_up_the_hours_uploads(world, monkeypatch):
    monkeypatch.setattr("cogs.pack.uploading.PACK_UPLOADS", Allowance("uploads", 1, 60))
    assert "for organisers" in (await upload(world, gems(30), world.alice)).content
    with monkeypatch.context() as patch:
        patch.delattr("discord.Attachment.read")
        assert TOO_LARGE in (await upload(world, b"#" * (MAX_PACK_BYTES + 1))).content
    many = await upload(world, gems(30) + b"".join(b"nonsense_%d = 1\n" % n for n in range(40)))
    assert "40 problems" in many.content and len(many.content) < 900
    assert len((await many.attachments[0].read()).splitlines()) == 40
    form = await world.mod.click(many, label="Upload a file")
    assert "Saved" in answer(await world.mod.submit_modal(form, {"file": [("a.txt", gems(30))]})).content
    assert "1 uploads in 60 minutes" in (await upload(world, gems(31))).content
    assert world.sql("SELECT number FROM pack_versions") == [(1,)]


def test_a_long_report_gives_way_to_a_tall_picture_and_keeps_its_gravest_finding():
    pack = read_pack(gems(30))
    listed = Listed(1, "soul-gems", "Quick", 1, "", failed=False)
    version = PackVersion("soul-gems", "Quick", 1, "", pack.content_json)
    report = Report(300, slow=2, ran_on=3)
    found = Details(listed, version, None, [listed], b"", None, 0, report, {})
    Image.new("1", (100, 200)).save(tall := BytesIO(), "png")
    short, more, _ = overview(found, [Picture(tall.getvalue(), "")], News.NONE, is_organiser=False).rows
    assert "too long to finish" in short.text and "would not end" not in short.text
    assert more[0].label == "Whole report" and "would not end" in report_screen(found).text
    whole, _ = overview(found, [], News.NONE, is_organiser=False).rows
    assert "would not end" in whole.text


async def test_the_whole_report_tells_of_every_thing_however_many(world, trials):
    things = tuple(Thing("card", f"Imp {n}", Rate(n, 40), own=True) for n in range(30))
    trials.append(Report(300, things=things, untried=("Elf",)))
    page = await world.press(world.mod, await upload(world, gems(30)), "Whole report")
    told = ""
    while "Elf: too few" not in told:
        told += page.content
        assert len(page.content) < 1000
        page = await world.press(world.mod, page, labels(page)[-1])
    assert all(f"• Imp {n} " in told for n in range(30)) and "300 simulated matches" in page.content
