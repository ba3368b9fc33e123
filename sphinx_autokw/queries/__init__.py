"""The questions that the commands ask. Each takes an index, and gives a typed result."""
