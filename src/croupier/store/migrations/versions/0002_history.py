"""One history in place of the rounds played, and a summary of each room. `store.derived` fills both from the logs."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("rooms", Column("derived", Integer, nullable=False, server_default="0"))
    summary = {"name": Text, "guests": Integer, "houses": Text, "ended": Boolean, "use": Text, "invitation": Text}
    for name, kind in summary.items():
        op.add_column("rooms", Column(name, kind()))
    op.drop_table("plays")
    op.create_table(
        "history",
        *(Column(name, Text, primary_key=True) for name in ("room", "guest", "key")),
        Column("seq", BigInteger, nullable=False),
        *(Column(name, Text, nullable=False) for name in ("kind", "body")),
    )
    op.create_index("history_in_order", "history", ["room", "guest", "seq"])
