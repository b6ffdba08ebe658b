"""The use cases: what may happen at the table, free of Discord."""
