"""What the core raises."""


class Refusal(Exception):
    """A user's mistake. The message is plain text that gives the cause and the next step.

    It may quote the user, so whoever shows it escapes all of it. `excerpt` is for a
    fixed-width font: the input, with a pointer under the place at fault.
    """

    def __init__(self, message: str, excerpt: str = "") -> None:
        super().__init__(message)
        self.excerpt = excerpt


class RulesChanged(Exception):
    """A recorded log no longer fits the rule that made it."""
