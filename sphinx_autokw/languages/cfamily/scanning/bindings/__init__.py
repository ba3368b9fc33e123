"""What a file gives to Python."""
