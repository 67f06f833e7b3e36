"""One module for each family of commands. Every module here is loaded."""
