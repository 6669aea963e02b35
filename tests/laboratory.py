"""Asking the lab of a test's server, as its page does."""

import json
from dataclasses import replace

from tests.serving import UNTHROTTLED

# Workers that give way would hardly run at all beside other tests.
EAGER = replace(UNTHROTTLED, lab=replace(UNTHROTTLED.lab, workers=1, niceness=0, seconds=200))
MARTINGALE = {"kind": "simulate", "house": "french", "systems": ["martingale"]}
# Sampling this goes on until it is stopped.
ENDLESS = MARTINGALE | {"sessions": 10**12, "report": True}


def allowing(**allowance):
    return replace(EAGER, lab=replace(EAGER.lab, **allowance))


def body_of(question, file=b""):
    return json.dumps(question).encode() + b"\n" + file


def asking(server, question, file=b"", **options):
    return server.http.stream("POST", "/web/lab/answers", content=body_of(question, file), **options)


def events(response):
    return (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line)


def outcome(response):
    """The last event, or the same for a refusal that came before any."""
    if response.status_code != 200:
        return {"refused": json.loads(response.read())}
    return list(events(response))[-1]


def ask(server, question, file=b"", **options):
    with asking(server, question, file, **options) as response:
        return outcome(response)
