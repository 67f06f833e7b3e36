"""Colliders, and the bodies that move among them."""
