"""From the text of one file to its facts. `scanner` puts the parts together."""
