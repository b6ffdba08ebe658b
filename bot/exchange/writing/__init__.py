"""Writing the files of an export: one module for each format."""
