"""The tests that a change may break, the likeliest first."""
