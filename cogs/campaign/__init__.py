"""/campaign and its panel. Each page of the panel has a file, with its buttons and forms."""
