"""Dice notation: the whole input is read, or it is refused."""
