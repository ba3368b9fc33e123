"""From one file's text to its facts. Only workers import this."""
