"""What the bot remembers about itself, apart from any server."""

from storage.engine.base import Engine


async def recall(database: Engine, key: str) -> str | None:
    sql = "SELECT value FROM host_notes WHERE key = :key"
    row = await database.survey(lambda db: db.execute(sql, {"key": key}).fetchone())
    return str(row[0]) if row else None


async def note_once(database: Engine, key: str, value: str) -> str:
    """The note's value, which is this one only if it had none."""
    sql = "INSERT INTO host_notes VALUES (:key, :value) ON CONFLICT DO NOTHING"
    while (noted := await recall(database, key)) is None:
        await database.write_for_host(lambda db: db.execute(sql, {"key": key, "value": value}))
    return noted


async def note(database: Engine, key: str, value: str) -> None:
    sql = (
        "INSERT INTO host_notes VALUES (:key, :value) "
        "ON CONFLICT (key) DO UPDATE SET value = :value"
    )
    await database.write_for_host(lambda db: db.execute(sql, {"key": key, "value": value}).rowcount)
