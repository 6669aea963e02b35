"""The server's part in pages for people: choosing their language, and the page for an unknown host name."""

import base64
import hashlib
import re
from html import escape

from starlette.responses import HTMLResponse

from croupier.catalogue import ENGLISH, languages, sentence

# The page carries its own style, because its requests for style sheets would be refused too.
_STYLE = (
    "html{background:#061712;color:#f4ecd6;font:1.1rem/1.5 Georgia,serif}"
    "main{max-width:34rem;margin:12vh auto;padding:0 1rem;overflow-wrap:anywhere}"
    "h1{font-weight:500;line-height:1.2}h1,summary{color:#f0d893}"
)
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = f"default-src 'none'; img-src data:; style-src 'sha256-{_STYLE_HASH}'; frame-ancestors 'none'"
_UNKNOWN_HOST = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Croupier</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<main>
<h1>{title}</h1>
<p>{why}</p>
<p>{guest}</p>
<details><summary>{operator}</summary><p>{how}</p></details>
</main>
</html>
"""


def preferred_language(accept_language: str) -> str:
    # Browsers list their languages in order of preference.
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", accept_language.lower())
    return next((each for each in wanted if each in languages()), ENGLISH)


def unknown_host_page(host: str, language: str) -> HTMLResponse:
    words = {
        part: escape(sentence(f"unknown-host.{part}", {"host": host}, language))
        for part in ("title", "why", "guest", "operator", "how")
    }
    page = _UNKNOWN_HOST.format(language=language, style=_STYLE, **words)
    return HTMLResponse(page, 403, {"Content-Security-Policy": _POLICY})
