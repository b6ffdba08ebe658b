"""A host's mistakes, and the exit codes for them."""

# Starting again mends neither, so a service must not.
MISTAKE = 2
TOKEN_REFUSED = 3


class HostMistake(Exception):
    """A mistake in the host's setup.

    The message is one line, with the fix. It never repeats a value that may be a secret.
    """


class TokenRefused(HostMistake):
    """Discord would not take the token."""
