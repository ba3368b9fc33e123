"""Configuration and build files. No symbol repeats a value, which may be a secret."""
