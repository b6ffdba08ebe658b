"""/party: a campaign's characters side by side."""
