"""Alembic runs this, on the connection and in the transaction that `migrate` gives it."""

from alembic import context

from croupier.store.versions import VERSION_TABLE

connection = context.config.attributes["connection"]
context.configure(connection=connection, version_table=VERSION_TABLE, transactional_ddl=True)
context.run_migrations()
