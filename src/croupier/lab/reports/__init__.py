"""Results put into sentences, tables and charts."""
