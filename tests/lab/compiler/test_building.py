import pytest

from croupier.lab.compiler import building

SOURCE = "def play(number):\n    return number + {}\n"


@pytest.fixture
def compiled(monkeypatch, tmp_path):
    monkeypatch.setenv("CROUPIER_CACHE", str(tmp_path / "cache"))
    return lambda step: building._compiled.__wrapped__(SOURCE.format(step), "int64(int64)")


def test_a_kernel_is_kept_and_a_changed_one_is_never_stale(compiled):
    assert (compiled(1)(1), compiled(2)(1)) == (2, 3)
    assert compiled(1).stats.cache_hits


def test_a_damaged_cache_is_thrown_away(compiled):
    compiled(1)
    kept = list(building.cache_folder().glob("__pycache__/*.nb?"))
    assert kept
    for file in kept:
        file.write_bytes(b"damaged")
    assert compiled(1)(1) == 2


def test_an_unwritable_cache_only_costs_time(compiled, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert compiled(1)(1) == 2
