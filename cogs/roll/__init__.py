"""/roll: rolling dice."""
