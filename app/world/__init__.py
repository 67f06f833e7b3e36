"""The world model: chunks, layers, block and liquid tables, the store and the history."""
