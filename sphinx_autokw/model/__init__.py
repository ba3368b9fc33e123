"""Records and enumerations that every layer shares."""
