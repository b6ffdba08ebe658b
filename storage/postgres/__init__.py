"""The PostgreSQL engine, which needs the extra `postgres`."""
