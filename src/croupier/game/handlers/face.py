"""The event's own face: its logo, its lines for the television, and the host's messages."""

import base64
import struct
from collections.abc import Sequence

from croupier.game import commands as c
from croupier.game.draft import Draft
from croupier.game.events import Announced, LinesSet, LogoSet
from croupier.game.names import LONGEST_REASON, checked_text
from croupier.rules.refusal import Refusal

MOST_LINES = 12
LONGEST_LINE = 100
LOGO_BYTES = 45_000
LOGO_PIXELS = 512
_PNG_START, _PNG_END = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0\0\0\0IEND\xaeB`\x82"


def set_lines(draft: Draft, typed: Sequence[str]) -> None:
    lines = tuple(checked_text(line, LONGEST_LINE) for line in typed if line.strip())
    if len(lines) > MOST_LINES:
        raise Refusal("too_many_lines", limit=MOST_LINES)
    draft.emit(LinesSet(lines=lines))


def announce(draft: Draft, command: c.Announce) -> None:
    draft.emit(Announced(text=checked_text(command.text, LONGEST_REASON)))


def set_logo(draft: Draft, command: c.SetLogo) -> None:
    if command.image is not None and not _is_small_png(command.image):
        raise Refusal("bad_logo", bytes=LOGO_BYTES, pixels=LOGO_PIXELS)
    draft.emit(LogoSet(image=command.image))


def _is_small_png(text: str) -> bool:
    try:
        image = base64.b64decode(text, validate=True)
    except ValueError:
        return False
    if len(image) > LOGO_BYTES or not (image.startswith(_PNG_START) and image.endswith(_PNG_END)):
        return False
    return all(0 < side <= LOGO_PIXELS for side in struct.unpack_from(">II", image, len(_PNG_START)))
