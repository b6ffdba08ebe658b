"""What goes wrong for a host."""


class HostMistake(Exception):
    """A mistake in the host's setup.

    The message is one line, with the fix. It never repeats a value that may be a secret.
    """


class TokenRefused(HostMistake):
    """Discord would not take the token."""
