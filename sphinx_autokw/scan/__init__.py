"""Read the tree, and turn each file into facts that depend on that file alone."""
