"""/rifts: rolling characters, their levels and bonuses, and saved races."""
