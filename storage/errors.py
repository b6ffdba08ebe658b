"""What storage raises."""


class DatabaseRefused(Exception):
    """The file cannot be used. The message is one line for the host, with the fix."""


class StorageTrouble(Exception):
    """A passing fault, such as a lock or a full disk. Nothing was written."""
