"""A finished character: its sheet, its traits, and reading them from text."""
