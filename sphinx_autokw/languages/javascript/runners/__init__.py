"""JavaScript's test runners: which one runs a file, by what command, and what it loads first."""
