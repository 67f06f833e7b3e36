"""Commands that only make sense on a socket. Every module here is loaded."""
