"""Reading the files that ship inside a game's folder."""

from importlib.resources import files


def read_text(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")
