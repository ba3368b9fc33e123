"""Cython's definitions and imports, and the names that lead to it and from it."""

from hypothesis import given, settings
from hypothesis import strategies as st
from python_trees import check_marks, linked

from sphinx_autokw.model.kinds import Companion
from sphinx_autokw.model.links import Target
from sphinx_autokw.model.markup import plain
from sphinx_autokw.scan.file import scan_file

FAST = '''\
"""Sums quickly."""
cimport cython
from libc.math cimport sqrt
from .util cimport (
    clamp as limit,  # -> clamp
)
from . import helpers
include "parts.pxi"

DEF SIZE = 4
ctypedef double (*measure)(int n) nogil
ctypedef fused number:
    int
cdef int count = 0, *slots[SIZE]

cdef extern from "fast.h" nogil:
    int c_sum "sum"(const int* values)
    ctypedef struct Pair:
        int left, right

cpdef enum Mode:
    SLOW = 1, QUICK

cdef class Adder(Base):  # -> Base
    """Adds. def hidden(): ..."""
    cdef readonly:
        long total

    @property
    def size(self):
        return self.total  # -> Adder.total

    cdef inline (int, int) split(self,  # Two lines.
                                 double[:, ::1] rows) except -1 nogil:
        return limit(QUICK), shared()  # -> clamp, Mode.QUICK, shared

cpdef int add(int count, measure how=None):  # -> measure
    cdef Pair slots  # -> Pair
    for limit in helpers.numbers():  # -> p/helpers.py, numbers
        print(count, slots, limit, "add", SIZE=1)  # ->
'''
TREE = {
    "p/__init__.py": "",
    "p/fast.pyx": FAST,
    "p/fast.pyi": "def add(count: int) -> int: ...",
    "p/util.pxd": "cdef int clamp(int n)",
    "p/util.pyx": "cdef int clamp(int n):\n    return n",
    "p/parts.pxi": "cdef class Base:\n    def reset(self): pass\ncdef shared():\n    pass",
    "p/helpers.py": "def numbers(): ...",
}


def test_definitions():
    facts = linked(TREE, "p/fast.pyx")[0]
    assert [(each.name, each.label or each.kind, each.line, each.end_line) for each in facts.symbols] == [
        ("SIZE", "constant", 10, 10),
        ("measure", "type", 11, 11),
        ("number", "fused", 12, 13),
        ("count", "variable", 14, 14),
        ("slots", "variable", 14, 14),
        ("c_sum", "cdef function", 17, 17),
        ("Pair", "struct", 18, 19),
        ("Pair.left", "attribute", 19, 19),
        ("Pair.right", "attribute", 19, 19),
        ("Mode", "enum", 21, 22),
        ("Mode.SLOW", "constant", 22, 22),
        ("Mode.QUICK", "constant", 22, 22),
        ("Adder", "class", 24, 35),
        ("Adder.total", "attribute", 27, 27),
        ("Adder.size", "property", 30, 31),
        ("Adder.split", "cdef method", 33, 35),
        ("add", "cpdef function", 37, 40),
    ]
    by_name = {symbol.name: symbol for symbol in facts.symbols}
    assert by_name["Adder.split"].signature == "(self, double[:, ::1] rows) except -1 nogil"
    assert (plain(facts.doc.summary), plain(by_name["Adder"].doc.summary)[:5]) == ("Sums quickly.", "Adds.")


def test_imports():
    links = linked(TREE, "p/fast.pyx")[1]
    assert [each.path or each.origin for each in links.dependencies] == [
        *("third_party", "standard", "p/util.pxd", "p/helpers.py", "p/parts.pxi")
    ]


def test_uses():
    check_marks(TREE, "p/fast.pyx", written=True)


def test_python_leads_to_cython():
    main = "from p.fast import Adder\nAdder().reset()  # -> Adder, Base.reset"
    texts = {path: text for path, text in TREE.items() if path != "p/fast.pyi"}
    check_marks(texts | {"main.py": main}, "main.py", written=True)


def test_declarations_lead_to_their_definitions():
    assert linked(TREE, "p/fast.pyi")[1].counterparts == {"add": Target("p/fast.pyx", "add")}
    assert linked(TREE, "p/util.pxd")[1].counterparts == {"clamp": Target("p/util.pyx", "clamp")}
    assert linked(TREE, "p/util.pyx")[1].companions == {"p/util.pxd": Companion.HEADER}


@settings(max_examples=40)
@given(st.integers(0, len(FAST)), st.integers(0, 200))
def test_damaged_code_is_read_as_far_as_it_goes(start, length):
    text = FAST[:start] + FAST[start + length :]
    facts = linked(TREE | {"p/fast.pyx": text}, "p/fast.pyx")[0]
    assert all(facts.text.startswith(each.short_name, each.offset) for each in facts.symbols)


def test_line_endings_and_tabs_change_nothing():
    saved = b"\xef\xbb\xbf" + FAST.replace("    ", "\t").replace("\n", "\r\n").encode()
    plain_symbols = scan_file("fast.pyx", FAST.encode()).symbols
    found = scan_file("fast.pyx", saved).symbols
    assert [(each.name, each.end_line) for each in found] == [
        (each.name, each.end_line) for each in plain_symbols
    ]
