"""A campaign's tables and named changes."""
