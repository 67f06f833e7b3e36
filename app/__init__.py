"""A browser editor for big, chunked 2D game worlds whose liquids really flow."""
