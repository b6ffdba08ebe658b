"""Loose rolls: their names, their dice and their history."""
