"""A result whose arguments are not strings is written without a complaint, and breaks the next run."""

import ast
from pathlib import Path

import sphinx_autokw


def test_every_stored_function_takes_only_strings():
    annotations = {
        (function.name, ast.unparse(argument.annotation))
        for file in Path(sphinx_autokw.__file__).parent.rglob("*.py")
        for function in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(function, ast.FunctionDef)
        if any(ast.unparse(each) in ("stored", "stored_by_key") for each in function.decorator_list)
        for argument in function.args.args[1:]
    }
    assert ("summary_of", "str") in annotations
    assert {each for each in annotations if each[1] != "str"} == set()
