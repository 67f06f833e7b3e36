"""NumPy archives, with an array for each layer."""
