"""What storage raises."""

from pathlib import Path

HOW_TO_USE_AGAIN = (
    "To keep the source in use, as after a trial or a backup, run `rollwright use-again`."
)


class DatabaseRefused(Exception):
    """The database cannot be used. The message is one line for the host, with the fix."""


class DatabaseAway(DatabaseRefused):
    """The database's server cannot be reached to open it, which may pass."""


class DatabaseMoved(DatabaseRefused):
    """The database was the source of a copy, and so holds data that was left behind."""

    def __init__(self, source: str, target: str) -> None:
        how = "DATABASE_URL to its URL"
        if Path(target).is_absolute():
            how = "DATABASE_PATH to it and remove any DATABASE_URL"
        super().__init__(
            f"`rollwright copy` moved the data of {source} to {target}. "
            f"To use the copy, set {how}. {HOW_TO_USE_AGAIN}"
        )


class StorageTrouble(Exception):
    """A passing fault, such as a lock or a full disk. Nothing was written."""


class DatabaseHarmed(StorageTrouble):
    """The open database is damaged or gone. Nothing is written until the host has seen to it."""


class FormatChanged(StorageTrouble):
    """Another process has upgraded the open database, so this one may use it no longer."""

    def __init__(self, found: int, version: int) -> None:
        super().__init__(f"its format is now {found}; this release uses {version}")


class ShardsTaken(StorageTrouble):
    """Another process serves a shard that this one is meant to."""


class DatabaseReplaced(StorageTrouble):
    """A copy or a standby has taken the open database's place, so it must be opened anew."""


class OutcomeUnknown(StorageTrouble):
    """The one fault after which a write may have been committed, or may not."""
