"""Turn each file into facts that depend on that file alone, in workers and through a cache."""
