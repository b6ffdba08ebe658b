"""/character: finished characters, their sheets and Manage."""
