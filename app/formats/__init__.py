"""Other programs' files: one package a format, with its readers and writers."""
