"""Follows Python names from file to file."""
