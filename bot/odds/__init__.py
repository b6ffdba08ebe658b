"""Odds for people to read: a question, its study, and the figures and chart that answer it."""
