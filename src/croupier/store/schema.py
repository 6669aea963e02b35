"""The tables, as the latest migration leaves them."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()

# Writers lock a room by locking its row. The row says where the log and the record end, and when the next countdown
# ends. The columns from `derived` on are a summary, which `summary.py` describes.
rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seq", BigInteger, nullable=False),
    Column("head", Text, nullable=False),
    Column("active_at", BigInteger, nullable=False),
    Column("deadline", BigInteger),
    Column("derived", Integer, nullable=False, server_default="0"),
    Column("name", Text),
    Column("guests", Integer),
    Column("houses", Text),
    Column("ended", Boolean),
    Column("use", Text),
    Column("invitation", Text),
    Index("rooms_by_deadline", "deadline"),
)

events = Table(
    "events",
    metadata,
    Column("room", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("type", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Column("checksum", BigInteger, nullable=False),
)

# These hold what must never be in the log.

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("room", Text, nullable=False),
    Column("link", Text, nullable=False),
)

secrets = Table(
    "secrets",
    metadata,
    Column("room", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("secret", Text, nullable=False),
)

answers = Table(
    "answers",
    metadata,
    Column("key", Text, primary_key=True),
    Column("room", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("expires_at", BigInteger),
    Index("answers_by_expiry", "expires_at"),
)

# Unlike every other table, this one keeps its rows when a room is deleted or replaced: see `barring.py`.
barred = Table(
    "barred",
    metadata,
    Column("room", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
)

# These can be rebuilt from the log, and are kept because they are quick to read.

snapshots = Table(
    "snapshots",
    metadata,
    Column("room", Text, primary_key=True),
    Column("seq", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Column("checksum", BigInteger, nullable=False),
)

spins = Table(
    "spins",
    metadata,
    Column("room", Text, primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("round", BigInteger, primary_key=True),
    Column("pocket", Text, nullable=False),
)

history = Table(
    "history",
    metadata,
    Column("room", Text, primary_key=True),
    Column("guest", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("seq", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("body", Text, nullable=False),
    Index("history_in_order", "room", "guest", "seq"),
)
