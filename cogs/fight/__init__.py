"""/fight: the referee's view of a fight, its turns, and damage from a roll."""
