"""An open world: its clock, windows and subscribers."""
