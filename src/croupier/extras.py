"""How to add an extra to this copy of Croupier, which depends on how it was installed."""

import json
import sys
from importlib.metadata import distributions
from pathlib import Path


def command_to_add(extra: str) -> str:
    origin = next((found.read_text("direct_url.json") for found in distributions(name="croupier")), None)
    return _command(extra, Path(sys.prefix), origin)


def _command(extra: str, environment: Path, origin: str | None) -> str:
    wanted = _requirement(extra, origin)
    if (environment / "uv-receipt.toml").exists():
        return f'uv tool install --force "{wanted}"'
    if (environment / "pipx_metadata.json").exists():
        return f'pipx install --force "{wanted}"'
    # uvx keeps its environments in uv's cache.
    if environment.parent.name.startswith("archive-v"):
        return f'uvx --from "{wanted}" croupier ...'
    settings = environment / "pyvenv.cfg"
    if settings.exists() and b"\nuv = " in settings.read_bytes():
        return f'uv pip install --python "{environment}" "{wanted}"'
    return f'pip install "{wanted}"'


def _requirement(extra: str, origin: str | None) -> str:
    """Always with its source: a bare name would be looked up in a registry."""
    if not origin:
        return f".[{extra}]"
    source = json.loads(origin)
    url = source["url"]
    if control := source.get("vcs_info"):
        url = f"{control['vcs']}+{url}@{control['commit_id']}"
    return f"croupier[{extra}] @ {url}"
