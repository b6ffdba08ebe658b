"""Boards: group rolls and checks."""
