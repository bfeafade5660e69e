"""Imported by the process that each test's bot is forked from, which does the slow part of starting once."""

import gc
from importlib import import_module

from sqlalchemy.orm import configure_mappers

from cogs import COGS
from images import rehearsal

for name in ("bot.serving", "tests.wire.launch", *(f"cogs.{each}" for each in COGS)):
    import_module(name)
configure_mappers()
rehearsal._MATCHES = rehearsal._TURNS = 1
rehearsal.rehearse()
gc.freeze()
