"""Reading text of any language: prose, words, lines and highlighting."""
