"""C, C++ and CUDA, read without a compiler and without expanding macros.

`lexer` makes words, `statements` cuts them into declarations, `declarators` has tree-sitter parse each one
alone, so that what it cannot parse costs nothing else, and `outline` turns the answers into symbols.
"""
