"""Whether a PostgreSQL database can hold our tables, and this user may use them."""

from storage.engine.errors import DatabaseRefused
from storage.postgres.connecting import Server

OLDEST_SERVER = 14

_FACTS = """
SELECT current_setting('server_encoding') AS encoding,
    pg_is_in_recovery() AS is_standby,
    current_setting('transaction_read_only') = 'on' AS is_read_only,
    quote_ident(current_user) AS role,
    quote_ident(current_database()) AS database,
    quote_ident(current_schema()) AS schema,
    has_schema_privilege(current_schema(), 'CREATE') AS may_create
"""
_NOT_OWNED = """
SELECT DISTINCT quote_ident(tableowner) FROM pg_tables
WHERE schemaname = current_schema() AND tablename = 'rollwright_format'
    AND NOT pg_has_role(tableowner, 'USAGE')
"""


def require_fit(server: Server, name: str) -> None:
    """Refuse, with the fix, a database in which the bot could not work."""
    if fault := _fault(server):
        raise DatabaseRefused(f"Rollwright cannot use {name}: {fault}")


def major_version(server: Server) -> int:
    return server.info.server_version // 10_000


def _fault(server: Server) -> str | None:
    if (major := major_version(server)) < OLDEST_SERVER:
        return f"its server runs PostgreSQL {major}. Upgrade that to {OLDEST_SERVER} or newer."
    (facts,) = server.execute(_FACTS)
    role, schema = facts["role"], facts["schema"]
    if facts["encoding"] != "UTF8":
        return (
            f"its encoding is {facts['encoding']}, and players' names need UTF8. Name one made "
            f"with: CREATE DATABASE name OWNER {role} TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'"
        )
    if facts["is_standby"]:
        return "it is a read-only standby. Name the primary server in the URL."
    if facts["is_read_only"]:
        return (
            "it is set to read-only, as some providers do when its disk is full. Make room, "
            f"or run: ALTER DATABASE {facts['database']} SET default_transaction_read_only = off"
        )
    if schema is None:
        return (
            f"the user {role} has no schema to put tables in. Create the one that the URL names, "
            f"or if it names none: CREATE SCHEMA AUTHORIZATION {role}"
        )
    # Rights to the rows would do until the next upgrade, which alters the tables.
    for (owner,) in server.execute(_NOT_OWNED):
        return (
            f"its tables belong to the user {owner}, not {role}. Connect as {owner}, or dump "
            f"them and restore them as {role}, with pg_restore --no-owner."
        )
    if not facts["may_create"]:
        return (
            f"the user {role} may not create tables. As the database's owner, run: "
            f"GRANT CREATE ON SCHEMA {schema} TO {role}"
        )
    return None
