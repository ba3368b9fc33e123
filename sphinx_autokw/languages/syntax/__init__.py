"""What the languages that tree-sitter reads have in common."""
