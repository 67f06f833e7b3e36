"""The data file that the runtimes read and their saves. See docs/game-file.md."""
