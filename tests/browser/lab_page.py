"""Pressing and reading the lab's page."""

import shlex
from pathlib import Path

from tests.browser.visiting import deliberately

SETTLED = ".lab-answer[aria-busy=false]"


def press(page, name, **options):
    deliberately(page.get_by_role("button", name=name, **options).last)


def answer(page):
    return page.locator(f".lab {SETTLED} .lab-headline")


def download(page, name):
    with page.expect_download() as coming:
        press(page, name)
    coming.value.save_as(path := Path(coming.value.suggested_filename))
    return path


def give_file(page, name, text):
    page.locator("input[type=file]").last.set_input_files({"name": name, "mimeType": "", "buffer": text.encode()})


def by_command(page, croupier):
    """What the command that the page shows prints, in one line."""
    finished = croupier(*shlex.split(page.locator(".lab-command").last.inner_text())[1:])
    return " ".join(finished.out.split())


def assert_as_the_command_has_it(page, croupier, title, name):
    answer(page).wait_for()
    printed = by_command(page, croupier)
    said = " ".join(page.locator(".lab-sentences p").all_inner_texts()).replace(title, name).replace("’", "'")
    assert said in printed
    rows = [row.replace("−", "-").split("\t") for row in page.locator("tr[data-figure]").all_inner_texts()]
    assert len(rows) > 6
    assert [row for row in rows if " ".join(row) not in printed and f"share of that {row[1]}" not in printed] == []
