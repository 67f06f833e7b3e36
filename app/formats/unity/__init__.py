"""Chunk data for Unity, and the C# that loads it."""
