"""What has been shut out of each room, kept apart from its log. `store.barring` explains why."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table("barred", Column("room", Text, primary_key=True), Column("digest", Text, primary_key=True))
