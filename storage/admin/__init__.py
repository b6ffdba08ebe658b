"""Work on a whole database or server: backups, copies, restores and erasure."""
