"""Markdown, rst and notebooks."""
