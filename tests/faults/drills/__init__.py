"""Drills against the real process. The tests run them briefly, benchmarks/faults.py at length."""
