"""Members, block scope, overloads, roles and owners in C and C++."""

import random

import pytest
from linked import command_lines
from msgspec.structs import replace

from sphinx_autokw.languages.table import language_of, workspace_of
from sphinx_autokw.model.links import Target
from sphinx_autokw.scan.file import scan_file

SHOP = """
    struct Bell { void ring(); int tone; };
    struct Phone { void ring(); };
    struct Tower : Bell { Bell* spare; Bell& main(); std::vector<Bell> all; Bell operator[](int); };
    template <class T> struct Handle { T* operator->(); T& get(); using Item = T; };
    template <class T> struct Odd { void ring(); }; template <> struct Odd<int> { void ring(); };
    template <class T> T load(int);
    typedef Bell* BellPointer; using Bells = std::map<int, std::unique_ptr<Bell>>;
    Tower build();
"""


def scanned(tree):
    return {name: scan_file(name, tree[name].encode()) for name in sorted(tree)}


def links_of(tree, path):
    return workspace_of(scanned(tree)).linker("cpp").link(path)


def found(text, header=""):
    """For each linked use, in reading order: the symbol, the overload, the role and the owner."""
    files = scanned({"shop.h": header, "main.cpp": f'#include "shop.h"\n{text}'})
    facts, links = files["main.cpp"], workspace_of(files).linker("cpp").link("main.cpp")
    uses = []
    for position, (reference, target) in enumerate(zip(facts.references, links.references, strict=True)):
        for offset, owner in zip(reference.offsets, reference.owners, strict=True):
            if target:
                use = target.symbol, links.overloads.get(position), reference.role, owner
                uses.append((offset, -reference.length, use))
    return [use for *_, use in sorted(uses, key=lambda each: each[:2])]


def rung(body):
    return [name for name, *_ in found(f"void f(Bell* given) {{ {body} }}", SHOP) if name.endswith("ring")]


@pytest.mark.parametrize(
    "body",
    [
        "given->ring();",
        "(*given).ring();",
        "Phone phone; const Bell a, *b; b->ring();",
        "Tower tower; tower.ring();",
        "Tower tower; tower.spare->ring();",
        "build().main().ring();",
        "build()[2].ring();",
        "build().all[0].ring();",
        "for (const auto& bell : build().all) bell.ring();",
        "auto bell = Bell{}; bell.ring();",
        "auto* bell = new Bell(); bell->ring();",
        "auto bell = std::make_unique<Bell>(); bell->ring();",
        "std::shared_ptr<Bell> bell; bell.get()->ring();",
        "Handle<Bell> bell; bell->ring();",
        "Handle<Handle<Bell>> bell; bell.get()->ring();",
        "Handle<Bell>::Item bell; bell.ring();",
        "BellPointer bell; bell->ring();",
        "Bells bells; bells.find(1)->second->ring();",
        "static_cast<Bell*>(x)->ring();",
        "((Bell*)x)->ring();",
        "load<Bell>(1).ring();",
        "using Own = Bell; Own bell; bell.ring();",
        "Bell x; { Phone x; } x.ring();",
        "Bell x; for (Phone x : xs) if (a) { b(); } else c(); x.ring();",
        "Phone x; run([](Bell& x) { x.ring(); });",
        "run([bell = given] { bell->ring(); });",
        "if (Bell* bell = any()) bell->ring();",
        "if (ready) (*given).ring();",
        "Bells bells; for (const auto& [key, bell] : bells) bell->ring();",
        "boost::shared_ptr<Bell> bell; bell->ring();",
    ],
)
def test_a_member_is_that_of_the_declared_type(body):
    assert rung(body) == ["Bell::ring"]


@pytest.mark.parametrize(
    "body",
    [
        "auto bell = unknown(); bell.ring();",
        "{ auto given = unknown(); given->ring(); }",
        "auto [given, other] = unknown(); given->ring();",
        "std::unique_ptr<Bell> bell; bell.ring();",
        "Odd<long> odd; odd.ring();",
        "unknown()(given)->ring();",
        "struct Bell { void ring(); }; Bell bell; bell.ring();",
        "auto bell = flag ? given : other; bell->ring();",
    ],
)
def test_a_member_of_a_type_in_doubt_is_not_linked(body):
    assert rung(body) == []


def test_a_local_hides_a_name_only_in_its_block():
    text = "int sum() { for (int depth = 0; depth < 2; depth++) { use(depth); } return depth(); }"
    assert [(name, role) for name, _, role, _ in found(text, "int depth();")] == [("depth", "call")]


OVERLOADS = """
    struct Base {}; struct Heir : Base {}; struct Wrap { Wrap(int); };
    struct Strict { explicit Strict(int); };
    void put(int); void put(const char*); void put(double); void put(const Base&);
    void put(int, int, int = 0);
    void wrap(Wrap); void wrap(Strict); template <class T> void any(T); void any(int);
    struct Box { int size(); int size() const; };
"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("put(1);", [0]),
        ('put("x");', [1]),
        ("float x; put(x);", [2]),
        ("Heir heir; put(heir);", [3]),
        ("put(unknown(), unknown());", [4]),
        ("put(unknown());", []),
        ("put();", []),
        ("long n; put(n);", []),
        ("wrap(1);", [0]),
        ("any(1);", [1]),
        ("any(1.5);", []),
        ("Box a; const Box b; a.size(); b.size();", [0, 1]),
    ],
)
def test_an_overload_is_linked_where_it_is_certain(body, expected):
    uses = found(f"void f() {{ {body} }}", OVERLOADS)
    assert [
        overload
        for name, overload, *_ in uses
        if (name[-1].islower() and name[0].islower()) or "size" in name
    ] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("void f() { Pen pen; }", [0]),
        ("void f() { Pen pen(1); Pen{1, 2}; }", [1, 2]),
        ("void f() { new Pen(1, 2); std::make_shared<Pen>(); }", [2, 0]),
        ("struct Quill : Pen { Quill() : Pen(1), spare(1, 2) {} Pen spare; };", [1, 2]),
        ("void f(Pen other) { Pen* none; Pen copy(other); Pen maybe(unknown()); }", []),
    ],
)
def test_making_an_object_calls_its_constructor(text, expected):
    uses = found(text, "struct Pen { Pen(); Pen(int); Pen(int, int); };")
    assert [(overload, role) for name, overload, role, _ in uses if name == "Pen::Pen"] == [
        (overload, "call") for overload in expected
    ]


def test_roles_and_owners():
    text = """struct Heir : Base {
          Base* next;
          void step(int) { count++; } void step() { count = limit; new Base; run(); }
        };
        int copy = limit; Base first = {.count = 1};
        using shop::far;"""
    header = "struct Base { int count; }; int limit; void run(); namespace shop { void far(); }"
    assert [(name, role, owner) for name, _, role, owner in found(text, header)] == [
        ("Base", "inherit", 0),
        ("Base", "annotate", 1),
        ("Base::count", "write", 2),
        ("Base::count", "write", 3),
        ("limit", "read", 3),
        ("Base", "construct", 3),
        ("run", "call", 3),
        ("limit", "read", 4),
        ("Base", "annotate", 5),
        ("Base::count", "write", 5),
        ("shop::far", "import", -1),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("using namespace shop; void Cart::fill() { clear(); }", "shop::Cart shop::Cart::clear"),
        ("void f() { { using namespace shop; Cart* a; } Cart* b; }", "shop::Cart"),
        ("void f(shop::Cart* cart) { pay(cart); }", "shop::Cart shop::pay"),
        ("void f(int shop) { shop::pay(nullptr); }", "shop::pay"),
        ("TEST_F(Fixture, Works) { prepare(); help(); }", "Fixture Fixture::prepare help"),
        ("void f() { lib::hidden(); lib::help(); }", "hidden"),
        ("void f() { snprintf(); open(); twice(); shop_lock(); }", "twice shop_lock"),
    ],
)
def test_where_names_are_sought(text, expected):
    files = {
        "shop.h": """namespace shop { struct Cart { void clear(); }; void pay(Cart*); }
            struct Fixture : testing::Test { void prepare(); }; void help();
            #include "lib.h"
            #define twice() 2
            #ifdef _WIN32
            #define snprintf _snprintf
            #define open _open
            #define shop_lock() 0
            #endif""",
        "lib.h": "#define LIB_BEGIN_NAMESPACE namespace lib {\nLIB_BEGIN_NAMESPACE\nvoid hidden();",
        "main.cpp": f'#include "shop.h"\n{text}',
    }
    assert [one.symbol for one in links_of(files, "main.cpp").references if one] == expected.split()


def test_a_class_that_is_only_declared_leads_to_its_one_definition():
    tree = {"a.h": "class One; class Two; void f(One*, Two*);", "b.h": "class One {}; class Two {};"}
    links = links_of(tree | {"c.h": "class Two {};"}, "a.h")
    assert set(links.references) == {Target("b.h", "One"), None}


def test_ancestors_and_overrides():
    tree = {
        "a.h": "struct A { virtual void run(int); void stop(); virtual void look() const; };",
        "b.h": """#include "a.h"
            struct B : A { void run(int n); void stop(); void look(); };
            struct C : B { void run(Count n) override; };""",
    }
    links = links_of(tree, "b.h")
    assert links.ancestors["C"] == (Target("b.h", "B"), Target("a.h", "A"))
    assert links.overrides["B::run"] == (Target("a.h", "A::run"),)
    assert links.overrides["C::run"] == (Target("b.h", "B::run"), Target("a.h", "A::run"))
    assert sorted(links.overrides) == ["B::run", "C::run"]


def test_a_prototype_leads_to_its_body():
    tree = {
        "a.h": "void one(); void twice(); void turned(int); void turned();",
        "a.cpp": '#include "a.h"\nvoid one() {} void twice() {} void turned() {} void turned(int) {}',
        "b.cpp": '#include "a.h"\nvoid twice() {}',
        "c.cpp": '#include "a.h"\nvoid f() { turned(); }',
    }
    assert links_of(tree, "a.h").counterparts == {"one": Target("a.cpp", "one")}
    caller = links_of(tree, "c.cpp")
    assert (caller.references[0], caller.overloads) == (Target("a.cpp", "turned"), {0: 0})


@pytest.mark.parametrize("seed", range(3))
def test_no_answer_depends_on_the_order_of_asking(seed):
    """The lines of bases and of aliases are longer than the stack may be, and some go round in a circle."""
    header = "struct C0 { int size(); }; using A0 = C0; struct X : Y {}; struct Y : X { int size(); };"
    header += "".join(f"struct C{n + 1} : C{n} {{}}; using A{n + 1} = A{n};" for n in range(70))
    calls = "".join(f"C{n} c{n}; c{n}.size(); A{n}::size();" for n in range(70))
    files = scanned({"a.h": header, "a.cpp": f'#include "a.h"\nvoid f() {{ {calls} X::size(); Y::size(); }}'})

    def answers(references):
        linker = workspace_of({**files, "a.cpp": replace(files["a.cpp"], references=references)}).linker(
            "cpp"
        )
        return dict(zip(references, linker.link("a.cpp").references, strict=True))

    references = files["a.cpp"].references
    expected = answers(references)
    sizes = [target for one, target in expected.items() if one.length == len("size")]
    assert set(sizes) == {Target("a.h", "C0::size"), Target("a.h", "Y::size")}
    assert answers(tuple(random.Random(seed).sample(references, len(references)))) == expected


@pytest.mark.parametrize(
    ("edited", "is_same"),
    [
        ("\n// Moved.\nstruct A { int size(int other) { return help() + 2; } };", True),
        ("struct A { long size(int n) { return 1; } };", False),
        ("struct A { int size(int n = 0) { return 1; } };", False),
        ("struct A : B { int size(int n) { return 1; } };", False),
    ],
)
def test_the_interface_has_what_other_files_read_and_no_more(edited, is_same):
    before = scan_file("a.h", b"struct A { int size(int n) { return 1; } };")
    assert (scan_file("a.h", edited.encode()).interface == before.interface) is is_same


@pytest.mark.parametrize("name", ["a.cppm", "a.ixx", "a.hip", "a.tcc"])
def test_suffixes(name):
    assert language_of(name).follows_uses
    facts = scan_file(name, b"export module shop;\nimport std;\nexport int sum();\nexport { int more(); }")
    assert [symbol.name for symbol in facts.symbols] == ["sum", "more"]


@pytest.mark.parametrize(
    ("macro", "expected"),
    [
        ("RUN(x) (help(x), ::shop::pay(x))", ["help", "shop::pay"]),
        ("RUN(help, shop) help(1); shop::pay(1)", []),
        ("RUN(x) x.help(); Box<x>::help(); x##help(); help", []),
        ("DECLARE void help(int)", []),
    ],
)
def test_a_macro_uses_what_its_body_calls(macro, expected):
    uses = found(f"#define {macro}", "void help(int); namespace shop { void pay(int); }")
    assert [(name, role, owner) for name, _, role, owner in uses] == [(name, "call", 0) for name in expected]


def test_parameters_in_the_old_style():
    text = "int size; int help();\nint old(size, name) int size; char *name; { return help() + size; }"
    facts = scan_file("a.c", text.encode())
    assert [(one.name, one.declaration) for one in facts.symbols[2:]] == [("old", False)]
    assert [target.symbol for target in links_of({"a.c": text}, "a.c").references if target] == ["help"]


@pytest.mark.parametrize(
    ("cmake", "expected"),
    [
        ("gtest_discover_tests(all)", [r"ctest --test-dir build -R 'Cart\.Pays|adds \(twice\)'"]),
        ("# gtest_discover_tests(all)\nadd_test(NAME all COMMAND all)", []),
    ],
)
def test_ctest_runs_the_tests_that_it_knows_by_name(cmake, expected):
    tree = {
        "CMakeLists.txt": cmake,
        "test/a.cc": "namespace shop { TEST(Cart, Pays) {} TEST(Cart, Other) {} }",
        "test/b.cc": 'void help() {} TEST_CASE("adds (twice)") {}',
    }
    tests = [Target("test/a.cc", "shop::Cart.Pays"), Target("test/b.cc")]
    assert command_lines(workspace_of(scanned(tree)).linker("cpp"), tests) == expected


def test_a_struct_and_a_function_of_one_name_have_their_own_uses():
    text = "struct state {}; int state(); void f() { struct state* kept; state(); }"
    links = links_of({"a.c": text}, "a.c")
    assert [links.overloads.get(at) for at, target in enumerate(links.references) if target] == [0, 1]


def test_a_header_that_the_build_makes_is_not_another_folders():
    tree = {"src/a.c": '#include "config.h"', "android/config.h": ""}
    assert links_of(tree, "src/a.c").dependencies[0].path == "android/config.h"
    assert links_of(tree | {"src/config.h.in": ""}, "src/a.c").dependencies[0].path is None
