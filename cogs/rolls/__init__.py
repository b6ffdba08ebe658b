"""/roll and /rolls: loose rolls, and their history."""
