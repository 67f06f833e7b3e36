"""Pictures of a world, and sketches of one."""
