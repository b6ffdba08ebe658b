"""/exp: rolling personas, and their wounds in play."""
