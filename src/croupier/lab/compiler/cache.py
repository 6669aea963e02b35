"""The folder in which compiled kernels are kept between runs. Deleting it only costs time."""

import os
import tempfile
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    cache_root = os.environ.get("CROUPIER_CACHE") or platformdirs.user_cache_dir("croupier", appauthor=False)
    return Path(cache_root) / "kernels"


def save(file: Path, content: bytes) -> None:
    """Write a file whole or not at all, since another process may be reading it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("wb", dir=file.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(file)
