"""Routes and commands across files: their addresses, their handlers, and the code that asks for them."""
