"""Join the facts of all files: who imports, uses, tests and resembles what."""
