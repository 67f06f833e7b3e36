"""HTTP routes. Every module here is loaded, and its `blueprint` registered."""
