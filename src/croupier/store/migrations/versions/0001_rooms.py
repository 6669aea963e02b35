"""The first schema."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create("rooms", key={"id": Text}, rest={"seq": BigInteger, "head": Text, "active_at": BigInteger})
    op.add_column("rooms", Column("deadline", BigInteger))
    op.create_index("rooms_by_deadline", "rooms", ["deadline"])
    _create(
        "events",
        key={"room": Text, "seq": BigInteger},
        rest={"at": BigInteger, "type": Text, "version": Integer, "body": Text, "checksum": BigInteger},
    )
    _create("tokens", key={"digest": Text}, rest={"room": Text, "link": Text})
    _create("secrets", key={"room": Text, "digest": Text}, rest={"secret": Text})
    _create("answers", key={"key": Text}, rest={"room": Text, "fingerprint": Text, "body": Text})
    op.add_column("answers", Column("expires_at", BigInteger))
    op.create_index("answers_by_expiry", "answers", ["expires_at"])
    _create(
        "snapshots",
        key={"room": Text},
        rest={"seq": BigInteger, "version": Integer, "body": Text, "checksum": BigInteger},
    )
    _create("spins", key={"room": Text, "table_id": Text, "round": BigInteger}, rest={"pocket": Text})
    _create(
        "plays",
        key={"room": Text, "guest": Text, "table_id": Text, "round": BigInteger},
        rest={"seq": BigInteger, "body": Text},
    )
    op.create_index("plays_in_order", "plays", ["room", "guest", "seq"])


def _create(table: str, key: dict[str, type], rest: dict[str, type]) -> None:
    op.create_table(
        table, *(Column(name, kind(), primary_key=name in key, nullable=False) for name, kind in (key | rest).items())
    )
