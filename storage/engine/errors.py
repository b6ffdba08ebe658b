"""What storage raises."""


class DatabaseRefused(Exception):
    """The database cannot be used. The message is one line for the host, with the fix."""


class DatabaseAway(DatabaseRefused):
    """The database's server cannot be reached to open it, which may pass."""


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
