"""Running a world, and looking into the run: the timeline, the ledger and recordings."""
