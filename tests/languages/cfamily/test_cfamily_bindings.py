"""The names that C and C++ give to Python."""

import pytest

from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.kinds import SymbolKind
from sphinx_autokw.model.markup import plain
from sphinx_autokw.scan.file import scan_file


def bound(tree):
    """By Python name: the file and definition, or the file and the line of the binding's own symbol."""
    files = {name: scan_file(name, tree[name].encode()) for name in sorted(tree)}
    found = {}
    for one in workspace_of(files).linker("cpp").foreign_names():
        symbol = next(each for each in files[one.target.path].symbols if each.name == one.target.symbol)
        place = symbol.line if symbol.kind is SymbolKind.BINDING else symbol.name
        found[f"{one.module}:{one.name}"] = f"{one.target.path} {place}"
    return found


PETS = {
    "pet.h": "namespace zoo { struct Pet { int age; int eat(); int eat(int); }; enum class Kind { Dog };"
    " int count(); }",
    "pet.cpp": '#include "pet.h"\nint zoo::count() { return 0; }',
}


def test_a_module_with_chains_variables_and_submodules():
    text = """#include "pet.h"
        PYBIND11_MODULE(_zoo, m) {
          using namespace zoo;
          m.def("count", &zoo::count).def("twice", [](int n) { return 2 * n; });
          py::class_<Pet, std::shared_ptr<Pet>> pet(m, "Pet");
          pet.def(py::init<>())
             .def_readwrite("age", &Pet::age)
             .def("eat", py::overload_cast<int>(&Pet::eat))
             .def_property_readonly("hunger", static_cast<int (Pet::*)()>(&Pet::eat));
          py::native_enum<Kind>(pet, "Kind", "enum.Enum").value("Dog", Kind::Dog).finalize();
          auto io = m.def_submodule("io");
          auto file = py::classh<ext::File>(io, "File");
          file.def("close", &ext::File::close);
          m.attr("VERSION") = 1;
          other.def("stray", &count);
        }"""
    assert bound({**PETS, "bind.cpp": text}) == {
        "_zoo:": "bind.cpp 2",
        "_zoo:count": "pet.cpp zoo::count",
        "_zoo:twice": "bind.cpp 4",
        "_zoo:Pet": "pet.h zoo::Pet",
        "_zoo:Pet.__init__": "bind.cpp 6",
        "_zoo:Pet.age": "pet.h zoo::Pet::age",
        "_zoo:Pet.eat": "pet.h zoo::Pet::eat",
        "_zoo:Pet.hunger": "pet.h zoo::Pet::eat",
        "_zoo:Pet.Kind": "pet.h zoo::Kind",
        "_zoo:Pet.Kind.Dog": "pet.h zoo::Kind::Dog",
        "_zoo:io": "bind.cpp 11",
        "_zoo:io.File": "bind.cpp 12",
        "_zoo:io.File.close": "bind.cpp 13",
        "_zoo:VERSION": "bind.cpp 14",
    }


@pytest.mark.parametrize("declaration", ["void init(nb::module_&);", ""])
def test_a_module_is_followed_into_other_files(declaration):
    tree = {
        "main.cpp": f'{declaration}\nNB_MODULE(ext, m) {{ auto sub = m.def_submodule("sub"); init(sub); }}',
        "init.cpp": """#include "pet.h"
            static void methods(nb::class_<zoo::Pet>& c) { c.def_rw("age", &zoo::Pet::age); }
            void init(nb::module_& m) { nb::class_<zoo::Pet> pet(m, "Pet"); methods(pet); init(m); }
            void never(nb::module_& m) { m.def("count", &zoo::count); }""",
    }
    assert bound(PETS | tree) == {
        "ext:": "main.cpp 2",
        "ext:sub": "main.cpp 2",
        "ext:sub.Pet": "pet.h zoo::Pet",
        "ext:sub.Pet.age": "pet.h zoo::Pet::age",
    }


def test_a_module_that_the_build_names():
    text = 'int run();\nPYBIND11_MODULE(EXTENSION_NAME, m) { m.def("go", run); }'
    assert bound({"a.cpp": text}) == {":": "a.cpp 2", ":go": "a.cpp run"}


def test_tables_of_the_c_api():
    text = """static PyObject* run(PyObject* self) {} static PyObject* push(PyObject* self) {}
        static PyMethodDef functions[] = {{"run", (PyCFunction)(void(*)(void))run, 0, "Runs."}, {NULL}};
        static PyMethodDef methods[] = {{.ml_name = "push", .ml_meth = _PyCFunction_CAST(push)}, {NULL}};
        static PyMemberDef members[] = {{"size", T_INT, offsetof(Stack, size)}, {NULL}};
        static PyMethodDef unused[] = {{"lost", run}};
        static PyTypeObject StackType = { PyVarObject_HEAD_INIT(NULL, 0) "pkg.Stack", 0, methods };
        static PyType_Slot slots[] = {{Py_tp_members, members}, {0, 0}};
        static PyType_Spec spec = { .name = "pkg._fast.Queue", .slots = slots };
        static struct PyModuleDef module = { PyModuleDef_HEAD_INIT, "_fast", "Quick.", -1, functions };"""
    assert bound({"fast.c": text}) == {
        "_fast:": "fast.c 9",
        "_fast:run": "fast.c run",
        "_fast:Stack": "fast.c 6",
        "_fast:Stack.push": "fast.c push",
        "_fast:Queue": "fast.c 8",
        "_fast:Queue.size": "fast.c 4",
    }


def test_a_binding_has_its_docstring_and_owns_its_lambda():
    text = """int help();
        PYBIND11_MODULE(ext, m) {
          m.doc() = "The module.";
          m.def("go", [] { return help(); }, py::arg("n"), "Goes " "far.");
        }"""
    facts = scan_file("a.cpp", text.encode())
    assert [(one.name, one.parent, plain(one.doc.summary)) for one in facts.symbols[1:]] == [
        ("ext", "", "The module."),
        ("ext.go", "ext", "Goes far."),
    ]
    (call,) = (one for one in facts.references if text.startswith("help", one.offsets[0]))
    assert facts.symbols[call.owners[0]].name == "ext.go"
