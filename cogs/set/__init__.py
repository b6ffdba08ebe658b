"""/set: typed changes to a character."""
