"""The files in which characters leave and arrive. docs/files.md describes them."""
