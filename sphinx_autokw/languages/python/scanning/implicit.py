"""The special methods that syntax and builtins call without naming them."""

from .parsing import cst

#: By operator: the stem of its method's name, which takes `r` when reflected and `i` when in place.
_ARITHMETIC = {
    "Add": "add",
    "Subtract": "sub",
    "Multiply": "mul",
    "MatrixMultiply": "matmul",
    "Divide": "truediv",
    "FloorDivide": "floordiv",
    "Modulo": "mod",
    "Power": "pow",
    "LeftShift": "lshift",
    "RightShift": "rshift",
    "BitAnd": "and",
    "BitOr": "or",
    "BitXor": "xor",
}
BINARY = {getattr(cst, node): f"__{stem}__" for node, stem in _ARITHMETIC.items()}
REFLECTED = {getattr(cst, node): f"__r{stem}__" for node, stem in _ARITHMETIC.items()}
IN_PLACE = {getattr(cst, node + "Assign"): f"__i{stem}__/__{stem}__" for node, stem in _ARITHMETIC.items()}
UNARY: dict[type, str] = {cst.Minus: "__neg__", cst.Plus: "__pos__", cst.BitInvert: "__invert__"}
COMPARISONS: dict[type, str] = {
    cst.Equal: "__eq__",
    cst.NotEqual: "__ne__/__eq__",
    cst.LessThan: "__lt__",
    cst.LessThanEqual: "__le__",
    cst.GreaterThan: "__gt__",
    cst.GreaterThanEqual: "__ge__",
}
CONTAINS = "__contains__"

#: By builtin: what it calls on its first argument.
BUILTINS = {
    **{name: f"__{name}__" for name in ("len", "iter", "next", "aiter", "anext", "repr", "hash", "abs")},
    **{name: f"__{name}__" for name in ("int", "float", "complex", "bytes", "round", "reversed", "dir")},
    **dict.fromkeys(("list", "tuple", "set", "frozenset", "sorted", "sum", "any", "all"), "__iter__"),
    **dict.fromkeys(("enumerate", "zip"), "__iter__"),
    **dict.fromkeys(("str", "print"), "__str__/__repr__"),
    "format": "__format__",
    "bool": "__bool__/__len__",
}
