"""Languages that one table-driven tree-sitter scanner reads."""
