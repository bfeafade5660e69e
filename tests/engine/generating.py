"""What each game's generated packs share. PACK_SEEDS=300 tries more, from PACK_FIRST_SEED on."""

import json
import os


def seeds(usual):
    return range(int(os.environ.get("PACK_FIRST_SEED", "0")), int(os.environ.get("PACK_SEEDS", usual)))


def toml(value):
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def pack_file(game, leave_out=(), **sections):
    lines = _pairs({"game": game, "name": "Trial", "leave_out": leave_out})
    for heading, rows in sections.items():
        for row in rows:
            lines += [f"[[{heading}]]", *_pairs(row)]
    return "\n".join(lines).encode()


def _pairs(row):
    return [f"{toml(key)} = {toml(value)}" for key, value in row.items()]
