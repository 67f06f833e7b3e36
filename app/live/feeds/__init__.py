"""What a watching client is told. Every module here is loaded."""
