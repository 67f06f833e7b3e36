"""Measures the speed and memory targets."""
