"""The Python scanner: one walk over a libcst tree."""
