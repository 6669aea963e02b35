"""Rooms in SQL: an append-only log for each, on SQLite or PostgreSQL."""
