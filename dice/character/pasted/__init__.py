"""Reading a character as people copy one from a book, a sheet or a forum."""

from dice.character.pasted.name_and_traits import Pasted
from dice.character.pasted.reading import read_cell, read_pasted
from dice.character.pasted.score_search import split_percentile

__all__ = ["Pasted", "read_cell", "read_pasted", "split_percentile"]
