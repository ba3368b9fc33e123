"""What the names in Go code lead to, and Go's modules and tests."""

import pytest
from marked import MarkedTree

from sphinx_autokw.model.kinds import Role
from sphinx_autokw.model.links import Target

STORE = """
    package store
    type Price int
    const (
        Free Price = iota
        Cheap
    )
    type Item struct { Price Price; Limit int }
    type Items []*Item
    type Shelf struct { *Item; ByName map[string]Item; Next func() *Item }
    type Box[T any] struct { value T }
    type Namer interface { Name() string }
    var Best = &Item{}
    const Limit = 3
    func Load() (*Item, error) { return nil, nil }
    func First[T any](all []T) T { return all[0] }
"""
METHODS = """
    package store
    func (p Price) Name() string { return "" }
    func (i *Item) Name() string { return "" }
    func (b *Box[V]) Get() V { return b.value }
"""
CASES = {
    "values": """
        item, err := Load()
        item.Name(); err.Name() // uses Item.Name
        item.Price.Name() // uses Price.Name
        Best.Name(); Cheap.Name() // uses Best Item.Name Cheap Price.Name
        new(Item).Name() // uses Item Item.Name
        Price(1).Name() // uses Price Price.Name""",
    "embedding and containers": """
        var shelf Shelf
        shelf.Name(); shelf.Item.Price.Name() // uses Item.Name Price.Name
        shelf.ByName["a"].Price.Name(); shelf.Next().Name() // uses Price.Name Item.Name
        for _, each := range make(Items, 0) { each.Name() } // uses Items Item.Name
        for _, one := range []struct{ p Price }{{p: 1}} { one.p.Name() } // uses Price Price.Name""",
    "generics": """
        box := &Box[Price]{}
        box.Get().Name() // uses Box.Get Price.Name
        First([]Item{}).Name() // uses First Item Item.Name
        First[Price](nil).Name() // uses First Price Price.Name""",
    "interfaces": """
        var namer Namer
        switch value := namer.(type) {
        case *Item: value.Name() // uses Item Item.Name
        case Price, Shelf: value.Name() // uses Price Shelf Namer.Name
        }
        namer.(Price).Name() // uses Price Price.Name""",
    "keys and locals": """
        _ = Item{Limit: 1} // uses Item
        _ = map[int]bool{Limit: true} // uses Limit
        _ = other.Thing{Limit: 1} // uses
        if Load := other.Load; true { Load() } // uses
        func(Best Price, price Price) { Best.Name() }(1, 2) // uses Price Price.Name""",
}


def package(text):
    return {"store/store.go": STORE, "store/methods.go": METHODS, "store/user.go": f"package store\n{text}\n"}


@pytest.mark.parametrize("name", CASES)
def test_uses(name):
    assert MarkedTree(package(f"func f() {{{CASES[name]}\n}}")).wrong_lines() == []


def test_roles_owners_and_complexity():
    text = "type Bag struct { Item }\nfunc (Bag) f() { if Limit > 1 && ok { Best = &Item{}; Load() } }"
    linked = MarkedTree(package(text))
    assert {(target.symbol, role, owner) for _, target, role, owner in linked.uses("store/user.go")} == {
        ("Item", Role.INHERIT, "Bag"),
        ("Bag", Role.ANNOTATE, "Bag.f"),
        ("Limit", Role.READ, "Bag.f"),
        ("Best", Role.WRITE, "Bag.f"),
        ("Item", Role.CONSTRUCT, "Bag.f"),
        ("Load", Role.CALL, "Bag.f"),
    }
    assert linked.files["store/user.go"].symbols[1].complexity == 3
    assert linked.imports("store/user.go") == ["store/store.go"]


def test_method_sets_decide_who_implements():
    text = """
        type File struct{}
        func (File) Name() []byte { return nil }
        func (File) Close() error { return nil }
        func (File) Put(item *Item) {}
        type Sink interface { io.Closer; Put(*Item) }
        type ByValue interface { Put(Item) }
        type Unknown interface { other.Thing; Put(*Item) }
        type Numeric interface { ~int | ~uint; Name() string }
        type Putter[T any] interface { Put(T) }
        type Empty interface{}"""
    linked = MarkedTree(package(text))
    named = {(name, "Namer") for name in ("Price", "Item", "Shelf")}
    assert linked.implementations() == {*named, ("File", "Sink"), ("File", "Putter")}
    assert linked.links["store/methods.go"].overrides["Item.Name"] == (
        Target("store/store.go", "Namer.Name"),
    )


MODULES = {
    "go.work": "go 1.22\nuse (\n\t./app // The program.\n\t./v2/lib\n)\n",
    "app/go.mod": "module example.com/app\nreplace (\n\texample.com/up v1.0.0 => ../fork\n)\n",
    "app/main.go": """
        package main
        import (
            "example.com/lib/go-parts"
            . "example.com/up"
            tools "example.com/app/tools"
        )
        func main() {
            pieces.Make() // uses v2/lib/go-parts/a.go#Make
            Patched(); tools.Open() // uses Patched app/tools/open_unix.go#Open
        }""",
    "app/tools/gen.go": "//go:build ignore\n\npackage main\nfunc Open() {}\nfunc main() {}",
    "app/tools/_draft.go": "package tools\nfunc Open() {}",
    "app/tools/open_other.go": "// +build !linux,!windows\n\npackage tools\nfunc Open() {}",
    "app/tools/open_unix.go": "//go:build linux\n\npackage tools\nfunc Open() {}",
    "app/tools/open_windows.go": "package tools\nfunc Open() {}",
    "app/tools/use_windows.go": """
        package tools
        func f() { Open(); Helper() } // uses app/tools/open_windows.go#Open""",
    "app/tools/in_test.go": """
        package tools
        func Helper() {}
        func TestMain(m *testing.M) {}
        func TestOpen(t *testing.T) {}
        func Testify() {}
        func ExampleHelper() {}
        func ExampleOpen() {
            // Output: a
        }
        func (s *Suite) TestBoth() {}""",
    "app/tools/out_test.go": """
        //go:build slow

        package tools_test
        import "example.com/app/tools"
        func TestOut(t *testing.T) { tools.Helper(); Open() } // uses Helper""",
    "fork/go.mod": "module example.com/fork\n",
    "fork/up.go": "package up\nfunc Patched() {}",
    "lib/go.mod": "module example.com/lib\n",
    "lib/go-parts/a.go": "package pieces\nfunc Make() {}",
    "v2/lib/go.mod": "module example.com/lib\n",
    "v2/lib/go-parts/a.go": "package pieces\nfunc Make() {}",
    "v2/lib/go-parts/b.go": "package pieces\nfunc Other() {}",
}


@pytest.fixture(scope="module")
def modules():
    return MarkedTree(MODULES)


def test_workspaces_replacements_and_platforms(modules):
    assert modules.wrong_lines() == []
    assert modules.imports("app/main.go") == ["v2/lib/go-parts/a.go", "fork/up.go", "app/tools/open_unix.go"]
    assert [each.name for each in modules.linker("app/main.go").entry_points()] == ["app"]


def test_tests_and_their_commands(modules):
    inside = "app/tools/in_test.go"
    assert modules.links[inside].tests == ("TestOpen", "ExampleOpen", "Suite.TestBoth")
    assert modules.commands(f"{inside}#TestOpen", "app/tools/out_test.go") == [
        "go -C app test ./tools -run '^(TestOpen)$'",
        "go -C app test -tags slow ./tools -run '^(TestOut)$'",
    ]
    assert modules.commands(f"{inside}#Suite.TestBoth") == ["go -C app test ./tools"]


def test_circles_end_alike_in_any_order():
    linked = MarkedTree(
        {
            "a.go": "package a\ntype A struct{ *B }\ntype C D\nvar x = y\nfunc (A) M() {}",
            "b.go": "package a\ntype B struct{ A }\ntype D C\nvar y = x\ntype P *P",
            "c.go": "package a\nfunc f(b B, c C, p P) {\nb.M(); b.N(); c.M(); p.M(); x.M() // uses A.M x\n}",
        }
    )
    assert linked.wrong_lines() == []
    assert all(linked.links_in_random_order(seed) == linked.links for seed in range(6))


@pytest.mark.parametrize(("before", "after"), [("f(", ")"), ("", ".a()"), ("A{a:", "}")])
def test_deep_code_leaves_the_rest_linked(before, after):
    text = f"var v = {before * 400}x{after * 400}\nfunc g() {{ Load() }} // uses Load\nfunc h( {{ a."
    assert MarkedTree(package(text)).wrong_lines() == []
