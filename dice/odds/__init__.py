"""Exact odds. Weights are whole numbers and means are fractions: nothing is sampled."""
