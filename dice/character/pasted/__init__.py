"""Reading a character as people copy one from a book, a sheet or a forum."""

from dice.character.pasted.reading import read_cell, read_pasted
from dice.character.pasted.score_search import split_percentile
from dice.character.scores import Pasted

__all__ = ["Pasted", "read_cell", "read_pasted", "split_percentile"]
