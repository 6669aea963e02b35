import hashlib
import hmac
from collections import Counter

import pytest
from scipy.stats import chisquare

from croupier.game.draw import digest, draw
from tests.examples import quick_for
from tests.wheels import DOUBLE_ZERO, SINGLE_ZERO, WHEELS

SINGLE, DOUBLE = SINGLE_ZERO, DOUBLE_ZERO


def test_the_commitment_is_the_published_sha_256():
    assert digest("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


# The bytes come from `printf croupier-draw-1:0 | openssl dgst -sha256 -hmac SEED`, and the pockets from counting
# clockwise from 0. Bytes from 222 up are passed over on the single-zero wheel, and from 228 up on the other.
@pytest.mark.parametrize(
    ("seed", "first_bytes", "single", "double"),
    [
        ("seed-1", "4279cb", "18", "18"),
        ("seed-2", "c14ec9", "17", "26"),
        ("seed-3", "525c3a", "17", "7"),
        ("seed-9", "e8e292", "3", "14"),
        ("seed-11", "e21b21", "9", "14"),
    ],
)
def test_known_answers(seed, first_bytes, single, double):
    assert hmac.digest(seed.encode(), b"croupier-draw-1:0", "sha256").hex().startswith(first_bytes)
    assert (draw(seed, SINGLE).pocket, draw(seed, DOUBLE).pocket) == (single, double)


@pytest.mark.parametrize("wheel", quick_for([SINGLE], WHEELS), ids=str)
def test_every_pocket_comes_up_evenly(wheel):
    seeds = (hashlib.sha256(b"%d" % nth).hexdigest() for nth in range(100_000))
    counts = Counter(draw(seed, wheel).pocket for seed in seeds)
    assert set(counts) == set(wheel.pockets)
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("wheel", WHEELS, ids=str)
def test_the_bytes_that_count_are_shared_equally(wheel, monkeypatch):
    """Each byte in turn leads the first block. If it is passed over, the second block gives the last pocket."""
    last, blocks = len(wheel.pockets) - 1, {}
    monkeypatch.setattr(hmac, "digest", lambda _key, message, _name: blocks[message])
    counts = Counter()
    for byte in range(256):
        blocks |= {b"croupier-draw-1:0": bytes([byte] + [255] * 31), b"croupier-draw-1:1": bytes([last] * 32)}
        counts[draw("seed", wheel).pocket] += 1
    each, passed_over = divmod(256, len(wheel.pockets))
    assert counts == dict.fromkeys(wheel.pockets, each) | {wheel.pockets[last]: each + passed_over}
