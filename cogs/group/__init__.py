"""/group roll, and the buttons on boards and on the referee's panel."""
