"""Rust's modules, Cargo's packages and tests, and the names that PyO3 gives to Python."""

import pytest
from marked import MarkedTree

from sphinx_autokw.model.kinds import FileKind
from sphinx_autokw.model.links import Target


def manifest(name, rest=""):
    return f'[package]\nname = "{name}"\nedition = "2021"\n{rest}'


WORKSPACE = {
    "Cargo.toml": '[workspace]\n[workspace.dependencies]\nshop-core = { path = "core" }\n',
    "core/Cargo.toml": manifest("shop-core", '[lib]\npath = "code/top.rs"\n'),
    "core/code/top.rs": """
        #[macro_use] mod macros;
        mod parse;
        mod lonely;
        pub use parse::{parse, Cart as Basket};
        #[cfg(windows)] #[path = "sys/windows.rs"] pub mod sys;
        #[cfg(not(windows))] #[path = "sys/unix.rs"] pub mod sys;
        cfg_if::cfg_if! {
            if #[cfg(windows)] { pub use lonely::close; } else { mod posix; pub use posix::close; }
        }""",
    "core/code/macros.rs": "macro_rules! inner { () => {} }\n#[macro_export] macro_rules! shout { () => {} }",
    "core/code/parse.rs": """
        pub struct Cart;
        pub fn parse() { inner!(); crate::sys::open() } // uses inner core/code/sys/unix.rs#open
        #[cfg(test)]
        mod tests {
            use super::*;
            fn helper() {}
            #[test] fn parses() { parse(); helper() } // uses parse tests::helper
            #[cfg(feature = "slow")] #[tokio::test] async fn waits() {}
            #[rstest] fn cases(#[case] a: u8) {}
        }""",
    "core/code/lonely.rs": "pub fn close() {}\nfn f() { parse() } // uses",
    "core/code/posix.rs": "pub fn close() {}",
    "core/code/sys/unix.rs": "pub fn open() {}",
    "core/code/sys/windows.rs": "pub fn open() {}",
    "derive/Cargo.toml": manifest("shop-derive"),
    "derive/src/lib.rs": "#[proc_macro_derive(Priced)] pub fn derive_priced() {}",
    "app/Cargo.toml": manifest(
        "app",
        """[dependencies]
        shop-core.workspace = true
        tools = { package = "shop-derive", path = "../derive" }
        shop-derive = "1"
        [[test]]
        name = "whole"
        path = "checks/all.rs"
        required-features = ["net"]""",
    ),
    "app/src/main.rs": """
        use shop_core::{shout, Basket}; // uses shout Cart
        use shop_derive::derive_priced; // uses
        use std::io; use io::Read;
        #[cfg(test)] mod checks;
        #[derive(Debug, tools::Priced)] // uses derive_priced
        struct App;
        fn main() {
            shop_core::parse(); shout!(); inner!(); // uses parse shout
            shop_core::close(); // uses core/code/posix.rs#close
        }""",
    "app/src/checks.rs": """
        macro_rules! check { ($name:ident, $value:expr) => { #[test] fn $name() {} } }
        check!(starts, super::main()); // uses check main""",
    "app/checks/all.rs": "#[test] fn runs() {}",
    "old/Cargo.toml": '[package]\nname = "old"\n',
    "old/src/lib.rs": "mod a; mod b;",
    "old/src/a.rs": "pub fn f() {}",
    "old/src/b.rs": "use a::f;\nfn g() { f(); ::a::f() } // uses f",
    "broken/Cargo.toml": "package = 3\nbin = [1]\n",
}


@pytest.fixture(scope="module")
def workspace():
    return MarkedTree(WORKSPACE)


def test_names_across_modules_and_crates(workspace):
    assert workspace.wrong_lines() == []
    assert workspace.links_in_random_order(1) == workspace.links


def test_a_file_depends_on_what_it_names_and_not_on_what_it_declares(workspace):
    assert workspace.imports("old/src/lib.rs") == []
    assert set(workspace.imports("core/code/parse.rs")) == {"core/code/macros.rs", "core/code/sys/unix.rs"}
    assert workspace.imports("app/src/main.rs") == [
        "core/code/macros.rs",
        "core/code/parse.rs",
        "third_party shop_derive",
        "standard std",
        "derive/src/lib.rs",
        "core/code/posix.rs",
    ]


def test_what_a_crate_offers(workspace):
    cart = Target("core/code/parse.rs", "Cart")
    linker = workspace.linker(cart.path)
    assert workspace.links["core/code/top.rs"].reexports["Basket"] == cart
    assert workspace.links["core/code/sys/unix.rs"].module == "shop_core::sys"
    assert linker.resolve("shop_core::Basket", "README.md") == cart
    assert [(each.name, each.target.path) for each in linker.entry_points()] == [("app", "app/src/main.rs")]


def test_tests_in_the_same_file_and_beside_it(workspace):
    assert workspace.links["core/code/parse.rs"].tests == ("tests::parses", "tests::waits", "tests::cases")
    assert workspace.links["app/src/checks.rs"].tests == ("starts",)
    tests = [path for path, links in workspace.links.items() if links.kind is FileKind.TEST]
    assert tests == ["app/checks/all.rs", "app/src/checks.rs"]
    assert [each.name for each in workspace.files["core/code/parse.rs"].symbols if not each.test_only] == [
        "Cart",
        "parse",
    ]


@pytest.mark.parametrize(
    ("test", "arguments"),
    [
        ("core/code/parse.rs#tests::parses", "--lib -- --exact parse::tests::parses"),
        ("core/code/parse.rs#tests::waits", "--lib --features slow -- --exact parse::tests::waits"),
        ("core/code/parse.rs#tests::cases", "--lib -- parse::tests::cases"),
        ("app/src/checks.rs", "--bin app -- checks::"),
        ("app/checks/all.rs", "--test whole --features net"),
    ],
)
def test_commands(workspace, test, arguments):
    package = test.partition("/")[0]
    assert workspace.commands(test) == [f"cargo test --manifest-path {package}/Cargo.toml {arguments}"]


def python_names(files):
    linked = MarkedTree({"Cargo.toml": manifest("shop"), **files})
    names = linked.linker("src/lib.rs").foreign_names()
    return {f"{each.module}:{each.name}": each.target.symbol for each in names}


def test_pyo3():
    files = {
        "pyproject.toml": '[tool.maturin]\nmodule-name = "shop._core"\n',
        "src/lib.rs": """
            mod cart;
            #[pyfunction] #[pyo3(signature = (name = "x"), name = "total")] fn py_total(name: &str) {}
            #[pyfunction] fn round() {}
            fn plain() {}
            create_exception!(shop, Empty, PyException);
            #[pymodule] #[pyo3(name = "_core")]
            fn init(m: &Bound<'_, PyModule>) -> PyResult<()> {
                m.add_class::<cart::PyCart>()?;
                m.add_function(wrap_pyfunction!(py_total, m)?)?;
                let maths = PyModule::new(m.py(), "maths")?;
                maths.add_function(wrap_pyfunction!(round, &maths)?)?;
                m.add_submodule(&maths)
            }""",
        "src/cart.rs": """
            #[pyclass(name = "Cart", module = "shop")]
            pub struct PyCart { #[pyo3(get)] owner: String, hidden: u8 }
            #[pymethods]
            impl PyCart {
                #[new] fn py_new() -> Self { todo!() }
                #[getter] fn get_size(&self) {}
                #[setter] fn set_size(&self) {}
                #[getter(weight)] fn mass(&self) {}
                #[pyo3(name = "add")] fn push(&self) {}
            }
            impl PyCart { fn inner(&self) {} }""",
    }
    assert python_names(files) == {
        "shop._core:": "init",
        "shop._core:total": "py_total",
        "shop._core:maths.round": "round",
        "shop._core:Empty": "Empty",
        "shop._core:Cart": "PyCart",
        "shop._core:Cart.owner": "PyCart",
        "shop._core:Cart.__new__": "PyCart::py_new",
        "shop._core:Cart.size": "PyCart::get_size",
        "shop._core:Cart.weight": "PyCart::mass",
        "shop._core:Cart.add": "PyCart::push",
    }


def test_pyo3_with_inline_modules():
    text = """
        #[cfg_attr(feature = "python", pyo3::pyclass)] enum Size { Big }
        #[pymodule] mod shop {
            #[pyfunction] fn open() {}
            #[pymodule] mod sizes { #[pymodule_export] use crate::Size; }
        }"""
    assert python_names({"src/lib.rs": text}) == {
        "shop:": "shop",
        "shop:open": "shop::open",
        "shop:sizes": "shop::sizes",
        "shop:sizes.Size": "Size",
        "shop:sizes.Size.Big": "Size::Big",
    }
