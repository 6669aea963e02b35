"""The examples in the README and the docs run, each page's in a folder of its own, and their links lead somewhere.

A `pycon` block is a doctest. In a `console` block, each `$ croupier ...` line is run, and what follows it is what it
must print, with `...` for anything. A block with `title="name.ext"` is first written to a file of that name.
"""

import doctest
import importlib
import re
import shlex
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.surface.refusals import refusals

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


@each_page
def test_examples_run(page, croupier, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("CROUPIER_DB", str(tmp_path / "croupier.db"))
    monkeypatch.setenv("COLUMNS", "100")
    blocks = [token for token in tokens_of(page) if token.type == "fence"]
    for block in blocks:
        if title := re.search(r'title="([^"]+)"', block.info):
            Path(title[1]).write_text(block.content, encoding="utf-8")
    names = {"__name__": "__main__"}
    for block in blocks:
        language, line = block.info.partition(" ")[0], block.map[0] + 1
        if language == "pycon":
            names = run_python(block.content, names, page, line)
        elif language == "console":
            run_commands(block.content, croupier, f"{page.name}, line {line}")


def run_python(text, names, page, line):
    """Returns the names that the page's examples have defined so far."""
    examples = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=LOOSELY)
    failed, tried = runner.run(examples, out=report.append, clear_globs=False)
    assert tried, f"{page.name}, line {line}: a pycon block needs a >>> line"
    assert not failed, "".join(report)
    return examples.globs


def run_commands(text, croupier, place):
    before, *examples = re.split(r"(?m)^\$ ", text.replace("\\\n", " "))
    assert not before, f"{place}: a console block starts with a $ line"
    for example in examples:
        command, _, shown = example.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        assert program == "croupier", f"{place}: only croupier is run, so `{command}` belongs in an sh block"
        done = croupier(*arguments)
        printed = done.out + done.err
        # An example may show a refusal, but a wildcard must not hide one.
        shows_failure = shown.strip() and not shown.startswith("...")
        assert done.status == 0 or shows_failure, f"{place}: `{command}` failed:\n{printed}"
        is_same = doctest.OutputChecker().check_output(shown.strip() or "...", printed.strip(), LOOSELY)
        assert is_same, f"{place}: `{command}` printed:\n{printed}\nThe page shows:\n{shown}"


def test_every_refusal_code_is_listed():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES if page.name != "CHANGELOG.md")
    assert sorted({code for code, _ in refusals() if f"`{code}`" not in manual}) == []


@each_page
def test_links_resolve(page):
    parts = [child for token in tokens_of(page) for child in token.children or ()]
    links = [
        urlsplit(part.attrs.get("href") or part.attrs["src"])
        for part in parts
        if part.tag in ("a", "img") and part.attrs
    ]
    broken = [link.geturl() for link in links if not link.scheme and not resolves(link, page)]
    assert not broken


def resolves(link, page):
    target = (page.parent / unquote(link.path)).resolve() if link.path else page
    if not target.exists():
        return False
    return not link.fragment or target.suffix != ".md" or unquote(link.fragment) in anchors_of(target)


def anchors_of(page):
    """The ids that GitHub gives a page's headings."""
    tokens = tokens_of(page)
    headings = (tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_service_has_a_home_that_its_unit_does_not_hide():
    """libpq looks there for .pgpass and certificates, and gives up on TLS if it may not look."""
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    state = "/var/lib/" + re.search(r"(?m)^StateDirectory=(\S+)", page)[1]
    assert re.findall(r"(?:useradd .*--home-dir |Environment=HOME=)(\S+)", page) == [state, state]


def test_the_service_takes_its_database_from_a_file_and_the_proxy_waits_for_a_record():
    """systemd expands % in a unit, and drops a line whose password is percent-encoded."""
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert "Environment=CROUPIER_DB" not in page
    assert int(re.search(r"proxy_read_timeout (\d+)s", page)[1]) > 300


@pytest.mark.parametrize("name", ["rules.library", "rules.refusal", "rules.odds", "lab.auditing.audit"])
def test_the_examples_in_the_librarys_docstrings_run(name):
    result = doctest.testmod(importlib.import_module(f"croupier.{name}"))
    assert result.attempted > 0 == result.failed
