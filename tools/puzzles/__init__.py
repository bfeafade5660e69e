"""Mines puzzles from simulated matches."""

from typing import Any

from tools.puzzles.cataclysm import CataclysmMiner
from tools.puzzles.mining import Miner
from tools.puzzles.whisperer import WhispererMiner

MINERS: dict[str, type[Miner[Any]]] = {"whisperer": WhispererMiner, "cataclysm": CataclysmMiner}
