"""/campaign, /referee and the buttons of a campaign's panel."""
