"""Godot 4 scenes."""
