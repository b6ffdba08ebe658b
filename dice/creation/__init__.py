"""Making a character: what a rule rolls and asks through, and its log."""
