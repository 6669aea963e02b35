"""Which version of the schema a database has, and bringing it up to date."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from croupier.rules.refusal import Refusal
from croupier.store.derived import derive_outdated

# Not Alembic's usual name, which another program's database may have too.
VERSION_TABLE = "croupier_version"

_MIGRATIONS = Path(__file__).parent / "migrations"
# A migration's file is named for its revision, so Alembic, which is slow to load, is needed only to migrate.
_REVISIONS = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))


def is_current(connection: Connection, name: str) -> bool:
    """Refuses a database that no migration could bring up to date."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return False
    if VERSION_TABLE not in tables:
        raise Refusal("foreign_database", path=name)
    found = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar_one()
    if found not in _REVISIONS:
        raise Refusal("later_database", path=name)
    return bool(found == _REVISIONS[-1])


def migrate(connection: Connection, name: str) -> None:
    """It all happens in the connection's transaction, so a migration that is cut short changes nothing."""
    if not is_current(connection, name):
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
    derive_outdated(connection)
