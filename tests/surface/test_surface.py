import pytest

from tests.surface.describing import SNAPSHOT, facts


@pytest.mark.usefixtures("forked_workers")
def test_what_is_public_is_what_the_snapshot_lists(tmp_path):
    found, promised = set(facts(tmp_path)), set(SNAPSHOT.read_text(encoding="utf-8").splitlines())
    assert sorted(promised - found) == [], "Programs may rely on these. They cannot be dropped."
    assert sorted(found - promised) == [], (
        "These would be public for good. If they should be, add them to the snapshot."
    )
