"""From name to definition, across files. It reads nothing of another file but its interface."""
