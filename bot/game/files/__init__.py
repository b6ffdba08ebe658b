"""Exporting and importing characters."""
