"""Schemathesis holds every route to the OpenAPI description, in a room where its requests can reach the game."""

import os
from base64 import b64encode
from itertools import count

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import ignored_auth, positive_data_acceptance

from croupier.server.api.openapi import describe
from tests.pictures import png
from tests.serving import Server

pytestmark = pytest.mark.exhaustive

POSITIVE = schemathesis.GenerationMode.POSITIVE
EXAMPLES = int(os.environ.get("CROUPIER_TEST_EXAMPLES", "12"))
DESCRIPTION = schemathesis.openapi.from_dict(describe())
DESCRIPTION.config.generation.update(with_security_parameters=False)
OPERATIONS = [found.ok() for found in DESCRIPTION.get_all_operations()]
# The game refuses much that is well formed, and test_roles.py tries every route without a token.
NOT_CHECKED = [positive_data_acceptance, ignored_auth]
REAL_REQUESTS = {
    "GET /api/rooms/{room}/house": {"query": {"name": "french"}},
    "POST /api/rooms/{room}/house": {"body": {"wheel": "no-zero"}},
    "POST /api/rooms/{room}/house/file": {"body": b'wheel = "no-zero"'},
    "POST /api/rooms/{room}/guest-list": {"body": b"Ann\nBen"},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("openapi") / "rooms.db") as server:
        yield server


@pytest.mark.parametrize("mode", schemathesis.GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_a_route_keeps_to_its_description(server, operation, mode):
    room, ids, statuses = server.open_room(), count(), set()
    guest, token = room.join()
    room.bet(token, "10 on red")
    room.do("set_logo", image=b64encode(png(8, 8)).decode())
    room.do("close")
    room.do("result", pocket="0")
    real = {"room": room.id, "table": room.table, "guest": guest, "slip": "10 on red", "house": "french", "name": "Ann"}
    code = server.open_room(invite=True).get("/invitation").json()["code"]
    requests = REAL_REQUESTS | {"POST /api/codes": {"body": {"code": code}}}
    # Any bytes are a well-formed guest list.
    has_body = operation.method == "post" and "guest-list" not in operation.path

    @settings(
        max_examples=EXAMPLES * (8 if "commands" in operation.path else 1),
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    @given(operation.as_strategy(generation_mode=mode if has_body or operation.query else POSITIVE), st.integers(0, 7))
    def check(case, variant):
        # Random text never names a room or a guest, so many well-formed requests are given real ones.
        parts = [case.path_parameters] * (variant < 7) + [case.query, case.body] * (mode is POSITIVE and variant < 4)
        for part in parts:
            if isinstance(part, dict):
                part.update({key: value for key, value in real.items() if key in part})
        if mode is POSITIVE and "commands" in operation.path:
            case.body = case.body if variant else {"type": "announce", "text": "Hello"}
            case.body["id"] = str(next(ids))
        if mode is POSITIVE and variant < 4 and (request := requests.get(operation.label)):
            case.query, case.body = request.get("query", case.query), request.get("body", case.body)
        headers = {"Authorization": f"Bearer {(room.host, token)[variant % 2]}"}
        response = case.call_and_validate(base_url=server.url, headers=headers, excluded_checks=NOT_CHECKED)
        statuses.add(response.status_code)

    check()
    assert mode is not POSITIVE or 200 in statuses
