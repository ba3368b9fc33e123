"""A Python file's functions and methods by `ast`, so that the truth owes nothing to our scanner."""

import ast
import warnings

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef


def functions_in(path):
    """Each function or method with its qualified name. A nested function is part of the one around it."""
    with warnings.catch_warnings(action="ignore"):
        return list(functions_under(ast.parse(path.read_bytes()), ""))


def functions_under(node, prefix):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, FUNCTIONS):
            yield prefix + child.name, child
        elif isinstance(child, ast.ClassDef):
            yield from functions_under(child, f"{prefix}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from functions_under(child, prefix)


def body_lines(function):
    """The lines that only a call executes. An import executes the signature's lines too."""
    signature = [function.args, function.returns]
    parts = [node for part in signature if part for node in ast.walk(part)]
    signature_end = max([function.lineno, *(getattr(node, "end_lineno", 0) for node in parts)])
    return range(max(function.body[0].lineno, signature_end + 1), function.end_lineno + 1)
