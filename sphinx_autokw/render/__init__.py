"""Turn the index into pages, and pages into HTML, docutils nodes or Markdown."""
