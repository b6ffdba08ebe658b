"""/odds: what a method or a roll can be expected to give."""
