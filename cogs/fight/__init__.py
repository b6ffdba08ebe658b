"""/fight: the referee's view of a fight."""
