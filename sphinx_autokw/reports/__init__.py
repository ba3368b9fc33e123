"""What each page or answer holds. It names no language, and knows no output format."""
