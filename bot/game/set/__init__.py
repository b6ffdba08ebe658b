"""/set: typed changes to traits, trackers and attributes, and undoing them."""
