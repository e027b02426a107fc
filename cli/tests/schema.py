"""Plays through `fuda play --json`, and holds every line each way to the protocol's schema."""

import json
import subprocess
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "docs/protocol.schema.json").read_text())
MESSAGE = Draft202012Validator({"$ref": "#/$defs/Message", "$defs": SCHEMA["$defs"]})
REQUEST = Draft202012Validator({"$ref": "#/$defs/Request", "$defs": SCHEMA["$defs"]})
HINT: dict[str, Any] = {"hint": True, "bot": "random"}
LAST: list[dict[str, Any]] = [
    {"why": 1},
    {"step": 1},
    {"undo": True},
    {},
    {"resign": True},
]


def play(arguments: str, answers: int) -> set[str]:
    """Takes so many hints, then makes every other request. Gives the types that it was sent."""
    command = ["fuda", "play", "--json", "--seed=1", *arguments.split()]
    types, pipe = set(), subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, encoding="utf-8", cwd=ROOT
    ) as fuda:
        assert fuda.stdout is not None
        for message in map(json.loads, fuda.stdout):
            MESSAGE.validate(message)
            types.add(message["type"])
            requests = []
            if message["type"] == "hint":
                requests = [message["answer"]]
            elif message["type"] == "ask":
                requests = [HINT] if answers > 0 else LAST if answers == 0 else []
                answers -= 1
            for request in requests:
                REQUEST.validate(request)
                print(json.dumps(request), file=fuda.stdin, flush=True)
    assert fuda.returncode == 0
    return types


assert not MESSAGE.is_valid({"type": "ask", "seat": 0})
assert not REQUEST.is_valid({"cards": "As"})
sent = play("duel --bots=human,random", 3)
sent |= play("holdem --seats=2 --trace --set=hands=9", 2)
sent |= play("daifugo --bots=random --set=rounds=1", 2)
described = {
    kind["properties"]["type"]["const"] for kind in SCHEMA["$defs"]["Message"]["oneOf"]
}
assert sent == described - {"fault"}, sent ^ described
