"""Making tokens. One is derived from the secret of whoever asked for it, so asking again gives it again unstored."""

import base64
import hmac
import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def derive(secret: str, purpose: str) -> str:
    return base64.urlsafe_b64encode(hmac.digest(secret.encode(), purpose.encode(), "sha256")[:24]).decode()


def card_key(token: str) -> str:
    return derive(token, "cards")


def room_id(secret: str) -> str:
    return base64.b32encode(hmac.digest(secret.encode(), b"room", "sha256")).decode()[:12].lower()


def link_fragment(room: str, token: str) -> str:
    return f"room={room}&token={token}"
