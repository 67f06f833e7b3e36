"""A map written back as it came: its own document, with only the edits worked in."""
