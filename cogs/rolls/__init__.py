"""/rolls: recent rolls, and whether the dice are fair."""
