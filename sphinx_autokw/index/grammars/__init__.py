"""Linkers for the languages of `scan.grammars`."""
