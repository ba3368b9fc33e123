"""What a file defines. `outline` walks its namespaces and classes."""
