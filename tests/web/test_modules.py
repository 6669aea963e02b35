"""The page's imports run one way. A screen may still fetch another with `import()`, when it is wanted."""

import re
from pathlib import Path

import croupier

WEB = Path(croupier.__file__).parent / "web"
LAYERS = [
    {"constants.js"},
    {"core"},
    {"net"},
    {"ui"},
    {"sound"},
    {"charts", "cloth", "wheel"},
    {"lucky"},
    {"front", "insight", "lab", "party", "player"},
    {"follow", "school"},
    {"main.js"},
]


def part(path):
    return path.resolve().relative_to(WEB.resolve()).parts[0]


def test_a_part_imports_only_from_those_below_it():
    level = {name: nth for nth, layer in enumerate(LAYERS) for name in layer}
    imports = {
        (part(path), part(path.parent / target))
        for path in WEB.rglob("*.js")
        for target in re.findall(r'^(?:import|export)\b[^;]*? from "([^"]+)"', path.read_text("utf-8"), re.MULTILINE)
    }
    assert ("player", "cloth") in imports
    assert {(user, used) for user, used in imports if user != used and level[user] <= level[used]} == set()


def test_the_lab_and_the_school_load_no_script_style_or_type_of_the_party():
    files = [path for folder in ("lab", "school") for path in (WEB / folder).rglob("*.*")]
    assert WEB / "school" / "index.js" in files
    assert [path for path in files if re.search(r"""["'/`]party/""", path.read_text("utf-8"))] == []


def test_no_file_picker_filters_by_extension():
    """iOS greys out every file whose extension it does not know, such as .toml."""
    accepted = [kind for path in WEB.rglob("*.js") for kind in re.findall(r'accept: "(.*?)"', path.read_text("utf-8"))]
    assert "image/*" in accepted
    assert [kind for kind in accepted if "." in kind] == []
