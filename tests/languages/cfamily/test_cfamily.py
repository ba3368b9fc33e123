"""What the scanner finds in C, C++ and CUDA."""

from __future__ import annotations

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinx_autokw.languages.cfamily.linking.linker import CFamilyLinker
from sphinx_autokw.languages.cfamily.vocabulary import RESERVED
from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.facts import Facts
from sphinx_autokw.model.markup import plain
from sphinx_autokw.scan.file import scan_file
from sphinx_autokw.text.tokens import Style, unpack


def scan(text: str) -> Facts:
    return scan_file("sample.h", text.encode())


def outline(text: str) -> str:
    return ", ".join(f"{symbol.label or symbol.kind} {symbol.name}" for symbol in scan(text).symbols)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("namespace a::b { inline namespace v1 { int f(); } }", "namespace a::b, function a::b::f"),
        ("namespace py = pybind11;", "namespace alias py"),
        ("LIB_NAMESPACE_BEGIN(a)\nint f();\nLIB_NAMESPACE_END(a)\nint g();", "function a::f, function g"),
        ('extern "C" { int f(void); }', "function f"),
        (
            "struct A { A() : n{0}, m(1) {} ~A(); operator bool() const; A& operator<<=(int); int n; };",
            "struct A, constructor A::A, destructor A::~A, operator A::operator bool, "
            "operator A::operator<<=, field A::n",
        ),
        ("struct A { int operator()(int) const; };", "struct A, operator A::operator()"),
        (
            "template <class T> T Box<T>::get() const {} Box::Box() {}",
            "method Box::get, constructor Box::Box",
        ),
        ("void util::run() {}", "function util::run"),
        ("namespace a { void a::B::f() {} }", "namespace a, method a::B::f"),
        ("struct A { friend class B; friend void swap(A&, A&) {} };", "struct A, function swap"),
        ("template <> struct hash<Key> {};", "struct specialization hash<Key>"),
        ("template <class T> requires A<T> && (B<T>) void f(T);", "function f"),
        ("template <class T> typename T::template at<0> first(T);", "function first"),
        ("template <class T> concept Small = sizeof(T) < 4; using Id = int;", "concept Small, type Id"),
        ("enum Mode { ON = 1 << 2, OFF };", "enum Mode, enumerator ON, enumerator OFF"),
        ("enum class Mode : int { On };", "enum class Mode, enumerator Mode::On"),
        ("typedef struct { int x; } Point, *PointPtr;", "struct Point, field Point::x, type PointPtr"),
        ("typedef union node { int x; } node;", "union node, field node::x"),
        ("struct node *next(void) {} struct node head = {0};", "function next, variable head"),
        ("typedef void (*hook)(int); int (*table[2])(void);", "type hook, variable table"),
        ("int (max)(int a, int b); Lock lock(&mutex);", "function max, variable lock"),
        ("const int a = f<1, 2>(), b = 3; const char *c;", "constant a, constant b, variable c"),
        ("class A; class LIB_API B; template class Box<int>; static_assert(true);", ""),
        ("__global__ void __launch_bounds__(4) add(float* x) {}", "kernel add"),
        ('TEST(Suite, Name) {} TEST_CASE("it adds", "[sum]") {}', "test Suite.Name, test it adds"),
        ("int größe(); // é\nint after();", "function größe, function after"),
    ],
)
def test_definitions(text: str, expected: str) -> None:
    assert outline(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "LIB_BEGIN\nclass LIB_API Widget final : public Base {\n int count GUARDED_BY(mu);\n};\n"
            "LIB_API std::vector<int> sizes(int a);\nconst int MAX_DEVICE = 4;",
            "class Widget, field Widget::count, function sizes, constant MAX_DEVICE",
        ),
        ("class LIB_API RNN LIB_FINAL { HOST RNN(int); };", "class RNN, constructor RNN::RNN"),
        ("LIB_API ::std::string name() LIB_NOEXCEPT;", "function name"),
        ("LIB_API DWORD WINAPI size(); DWORD LIMIT = 1;", "function size, variable LIMIT"),
        ("Py_DEPRECATED(3.3) PyAPI_FUNC(int) Py_Run(void);", "function Py_Run"),
        ("struct A { Tensor __and__(const A& b) const; };", "struct A, method A::__and__"),
        ("static PVOID\nGET_TABLE(int n) {}", "function GET_TABLE"),
        ("typedef struct { PyObject_HEAD\n int n; } Box;", "struct Box, field Box::n"),
        ("DECLARE(a, b)\ndeclare(c)\nlocal int f();\nDEFINE(int, x);\nIMPL(add)(int a) {}", "function f"),
        ("struct A {} LIB_UNUSED; STRUCT(8) B LIB_FINAL { int x; };", "struct A"),
        ("LIB_END_EXPORT\nLIB_END; x operator; LIB_A LIB_B friend (int);", ""),
    ],
)
def test_macros_neither_hide_nor_name_anything(text: str, expected: str) -> None:
    assert outline(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#ifndef A_H\n#define A_H\n#define MAX(a, b) \\\n a\n#endif", "macro MAX"),
        ("#ifndef DEBUG\n#define DEBUG 1\n#endif", "macro DEBUG"),
        ("#if A\nint f();\n#else\nint g();\n#endif", "function f, function g"),
        ("#if A\nint f(int a) {\n#else\nint f() {\n#endif\n}\nint g();", "function f, function g"),
        ("#if 0\nit's { off\n#define X 1\n#else\nint f();\n#endif", "function f"),
        (
            "int f(); int ( = 3; } ) int g(; int h(); class Cut { int n;",
            "function f, function h, class Cut, field Cut::n",
        ),
    ],
)
def test_conditionals_and_broken_code(text: str, expected: str) -> None:
    assert outline(text) == expected


def test_details_of_a_class() -> None:
    text = """\
/// Holds one value.
template <class T>
class Box : public Base<T, 2>, private virtual ns::Other {
  int size_ = 0;  // How many.
  int unexplained_;
 public:
  // Far above.

  LIB_API const T&
  get(int index, /* unused */ bool) const {
    auto&& a = index && size_ ? 1 : 2;  // if while
    for (T&& b : a) if (b) return "case";
  }
};
"""
    box, size, unexplained, get = scan(text).symbols
    assert (box.line, box.end_line, box.signature) == (3, 14, "<class T>")
    assert box.bases == ("Base<T, 2>", "ns::Other")
    assert [one.doc and plain(one.doc.summary) for one in (box, size, unexplained, get)] == [
        "Holds one value.",
        "How many.",
        None,
        None,
    ]
    assert (size.signature, size.private, get.private) == (": int = 0", True, False)
    assert (get.line, get.end_line, get.complexity) == (10, 13, 5)
    assert get.signature == "(int index, bool) const -> const T&"
    assert text[get.offset :].startswith("get(")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#pragma once\n// Copyright 2020 Someone\n\n// Ring buffers.\n\n#include <a.h>", "Ring buffers."),
        ("#include <a.h>\n// This file parses dates.\nint f();", "This file parses dates."),
        ("#pragma once\n// Parses a date.\nint f();", None),
        ("#pragma once\n// Author: Someone\n\n#include <a.h>", None),
        ("#pragma once\n// For size_t.\n#include <a.h>", None),
    ],
)
def test_purpose(text: str, expected: str | None) -> None:
    doc = scan(text).doc
    assert (doc and plain(doc.summary)) == expected


def test_includes_and_highlighting() -> None:
    text = '# include <a//b.h> // c\nauto s = R"x(\n#include "no.h" )x"; return 1\'000;'
    facts = scan(text)
    assert [text[one.offset : one.offset + one.length] for one in facts.imports] == ["a//b.h"]
    assert [(text[start:end], style) for start, end, style in unpack(facts.tokens)] == [
        ("# include", Style.PREPROCESSOR),
        ("<a//b.h>", Style.STRING),
        ("// c", Style.COMMENT),
        ("auto", Style.TYPE),
        ('R"x(\n#include "no.h" )x"', Style.STRING),
        ("return", Style.KEYWORD),
        ("1'000", Style.NUMBER),
    ]


def test_keywords() -> None:
    facts = scan("""
        static PyMethodDef methods[] = {{"run", run, 0, "doc"}, {.ml_name = "stop"}, {NULL}};
        PYBIND11_MODULE(_core, m) {
          m.def("add", &add, "help");
          py::class_<Pet, Base<int>>(m, "Pet").def_readwrite("age", &Pet::age);
          nb::enum_<Kind>(m, "Kind").value("Dog", Kind::Dog);
          json.value("key", 1);
          std::getenv("HOME"); getenv(name); getenv("A" "B");  // getenv("NO")
          throw std::out_of_range("x"); throw make_error(); throw error; throw;
        }""")
    found = {
        kind: [one.term for one in facts.keywords if one.kind == kind]
        for kind in ("binding", "env", "exception")
    }
    assert found == {
        "binding": ["run", "stop", "_core", "add", "Pet", "age", "Kind", "Dog"],
        "env": ["HOME"],
        "exception": ["std::out_of_range"],
    }


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("strcpy(a, b); std::system(c);", "shell-call unbounded-copy"),
        ('strcpy(a, ""); fmt::sprintf(a); x.system(a); log("system(a)"); /* gets(a) */', ""),
        ("reinterpret_cast<Header*>(&p);", "unchecked-cast"),
        ("reinterpret_cast<const char*>(p); reinterpret_cast<long>(p); reinterpret_cast<PyObject*>(p);", ""),
        ("std::lock_guard<std::mutex> hold(m); DeviceGuard device(0);", "lock scope-guard"),
        ("Guard* guard = find(); isGuard(node);", ""),
        ("py::gil_scoped_release release;", "gil-release"),
        ("_mm256_add_ps(a, b); }\nvoid g() { _mm256_add_ps(a, b);", "simd"),
        ("\n#pragma omp parallel for\n", "openmp"),
        ("add<<<1, 2>>>(std::make_unique<A>());", "kernel-launch smart-pointer"),
    ],
)
def test_notes_in_a_body(body: str, expected: str) -> None:
    assert [note.rule for note in scan(f"void f() {{ {body} }}").notes] == expected.split()


def test_notes_on_definitions() -> None:
    text = """template <class T> struct A {
        virtual void f() = 0;
        int main(); };
        int main() { gets(a); }
        int gets(A);"""
    assert [(note.rule, note.line) for note in scan(text).notes] == [
        ("class-template", 1),
        ("virtual-interface", 1),
        ("main", 4),
    ]


@pytest.mark.parametrize(
    "piece",
    [
        "namespace a {",
        "struct A {",
        "(",
        "a<",
        "a<b,",
        "A(b)\n",
        "#if A\n",
        "a::",
        "/*",
        "void f() { a::lock_guard::",
    ],
)
def test_endless_repetition_keeps_what_came_before(piece: str) -> None:
    assert scan("int first();\n" + piece * 5000).symbols[0].name == "first"


_PIECES = re.findall(
    r"[^ ]+",
    "class struct enum namespace template typedef using operator requires friend public const int throw "
    'a B LIB_API TEST PyMethodDef class_ strcpy ( ) { } [ ] < > >> :: : ; , = * & ~ -> . "s" 1 /* */ // '
    "\n#if \n#else\n \n#endif\n \n#define \n#include \n",
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(_PIECES), max_size=40))
def test_any_text_gives_true_places_and_no_keyword_as_a_name(pieces: list[str]) -> None:
    facts = scan(" ".join(pieces))
    for symbol in facts.symbols:
        assert symbol.short_name not in RESERVED
        assert symbol.line <= symbol.end_line <= facts.line_count
        assert symbol.offset < 0 or facts.text.startswith(symbol.short_name, symbol.offset)
    assert len(CFamilyLinker(workspace_of({"a.h": facts})).link("a.h").references) == len(facts.references)


def test_a_specialization_keeps_its_own_members_and_comment() -> None:
    text = """template <class T> struct Caster { int load(); };
        /// For nothing.
        template <> struct Caster<
            a::None> { int load(); };
        int Caster<a::None>::load() {}"""
    assert [(one.name, one.parent, bool(one.doc)) for one in scan(text).symbols] == [
        ("Caster", "", False),
        ("Caster::load", "Caster", False),
        ("Caster<a::None>", "", True),
        *[("Caster<a::None>::load", "Caster<a::None>", False)] * 2,
    ]


def test_a_namespace_macro_counts_after_macros_with_no_semicolon() -> None:
    text = "LIB_WARNING(4)\nLIB_NAMESPACE_BEGIN(detail)\nvoid box::f() {}\n"
    text += "LIB_POP\nLIB_NAMESPACE_END(detail)\nint g();"
    assert outline(text) == "method detail::box::f, function g"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/** \\rst\n    Holds one.\n\n    .. note:: Mind it.\n\\endrst */\nint f();", "Holds one."),
        ("// About the macro.\nDECLARE(x)\n\nint f();", None),
        ("// Helper functions for sums.\nint f();\nint g();", None),
        ("// Frees all callbacks.\nint f();\n\nint g();", "Frees all callbacks."),
        ("// The following lines are old.\nint f();", None),
    ],
)
def test_the_comment_of_the_first_definition(text: str, expected: str | None) -> None:
    doc = scan(text).symbols[0].doc
    assert (doc and plain(doc.summary)) == expected
    assert "note::" not in repr(doc)


def test_each_variable_of_one_statement_has_the_comment_on_its_line():
    facts = scan_file("a.h", b"int rows = 1, // Down.\n  layers,\n  columns = 2; // Across.")
    assert [one.doc and one.doc.summary for one in facts.symbols] == [("Down.",), None, ("Across.",)]


def test_a_sample_in_a_block_comment_keeps_its_own_comments():
    text = b"""/** \\rst
    Add a module.

    .. code-block:: cpp

        // Before.
        add();
\\endrst */
void add();"""
    doc = scan_file("a.h", text).symbols[0].doc
    assert doc.summary == ("Add a module.",)
    assert [block.children for block in doc.rest] == [("// Before.\nadd();",)]
