"""Join the facts of all files into one graph. It names no language."""
