import pytest

from croupier.lab.compiler import building
from croupier.lab.compiler.native.lowering import INT, Program
from croupier.lab.compiler.native.machine import NativeFunction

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


@pytest.fixture
def native(monkeypatch, tmp_path):
    """Makes a function that gives up unless its argument is that number."""
    monkeypatch.setenv("CROUPIER_CACHE", str(tmp_path / "cache"))

    def build(number):
        source = f"def check(given):\n    require(given == {number})"
        return NativeFunction(source, lambda: Program([source], {}).exported("check", (INT,)))

    return build


def test_machine_code_is_kept_and_changed_code_is_never_stale(native):
    assert (native(1)(1), native(2)(1)) == (0, 1)
    assert native(1).was_cached


def test_damaged_machine_code_is_never_run(native):
    native(1)
    (file,) = building.cache_folder().glob("*.o")
    file.write_bytes(file.read_bytes()[:-20])
    again = native(1)
    assert (again.was_cached, again(1), again(2)) == (False, 0, 1)


def test_machine_code_needs_no_cache(native, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert native(1)(1) == 0


def test_a_setting_overrides_the_value_that_stands_for_it_in_the_source():
    source = "LUCKY = 1\nTWICE = 2 * LUCKY\ndef check():\n    if LUCKY or TWICE:\n        look_up_the_luck()"
    assert "look_up" not in Program([source], {"LUCKY": 0}).exported("check")
