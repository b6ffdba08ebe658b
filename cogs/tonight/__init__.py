"""/tonight: who is playing."""
