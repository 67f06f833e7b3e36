"""Commands: the one way in which the page, the command line and Python change a world."""
