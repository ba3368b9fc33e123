"""Keeps results with what they read, so that one is made again only when that has changed.

It knows nothing of code or files. `results` and `tables` have the decorators that the other layers use.
"""
