"""Two states of a tree side by side: what changed, what is gone, and what the docs and the API make of it."""
