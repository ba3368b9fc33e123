"""What runs without being named: constructors, special methods, fixtures and set-up methods."""

from python_trees import check_marks, linked

from sphinx_autokw.model.facts import NO_OWNER
from sphinx_autokw.model.kinds import Role
from sphinx_autokw.model.links import Target


def check(main, others=None, path="main.py"):
    check_marks({path: main, **(others or {})}, path, written=False)


def test_constructors():
    check("""
        from dataclasses import dataclass
        class Base:
            def __init__(self): ...
        class Heir(Base):
            def __new__(cls): ...
            @classmethod
            def make(cls):
                return cls()  # -> Heir.__new__, Base.__init__
        @dataclass
        class Fare(Base):
            def __post_init__(self): ...
        class Hidden(dict, Base): ...
        Base()  # -> Base.__init__
        Fare()  # -> Fare.__post_init__
        Hidden()  # ->
        raise Base  # -> Base.__init__
        """)


def test_the_methods_behind_syntax():
    check("""
        class Rows:
            def __next__(self): ...
        class Table:
            def __enter__(self): ...
            def __exit__(self, *error): ...
            def __iter__(self) -> Rows: ...
            def __add__(self, other): ...
            def __rmul__(self, other): ...
            def __eq__(self, other): ...
            def __getitem__(self, key): ...
            def __setitem__(self, key, value): ...
            def __contains__(self, key): ...
            def __len__(self): ...
            def __call__(self): ...
        def use(table: Table, unknown):
            with table:  # -> Table.__enter__, Table.__exit__
                pass
            for row in table:  # -> Table.__iter__, Rows.__next__
                pass
            table + 1  # -> Table.__add__
            2 * table  # -> Table.__rmul__
            table != 1  # -> Table.__eq__
            table[0] = table[1]  # -> Table.__getitem__, Table.__setitem__
            1 in table  # -> Table.__contains__
            len(table)  # -> Table.__len__
            table()  # -> Table.__call__
            unknown + table  # ->
            table += 1  # -> Table.__add__
        """)


def test_roles_and_owners():
    text = """
        def logged(function): ...
        def handler(): ...
        class Base:
            @property
            def size(self): ...
        class Cart(Base):
            limit = handler
            @logged
            def total(self, other: Base):
                self.limit = sorted([], key=handler)
                return self.size
        handler()
        """
    facts, links = linked({"main.py": text}, "main.py")
    names = {NO_OWNER: "", **dict(enumerate(symbol.name for symbol in facts.symbols))}
    assert {
        (names[owner], reference.role, target.symbol)
        for reference, target in zip(facts.references, links.references, strict=True)
        for owner in reference.owners
        if target
    } == {
        ("Cart", Role.INHERIT, "Base"),
        ("Cart.limit", Role.READ, "handler"),
        ("Cart.total", Role.DECORATE, "logged"),
        ("Cart.total", Role.ANNOTATE, "Base"),
        ("Cart.total", Role.WRITE, "Cart.limit"),
        ("Cart.total", Role.READ, "handler"),
        ("Cart.total", Role.READ, "Base.size"),
        ("", Role.CALL, "handler"),
    }


def test_a_protocol_is_implemented_by_the_classes_that_fit_it():
    text = """
        from typing import Protocol
        class Priced(Protocol):
            def price(self, count): ...
        class Book:
            def price(self, count, tax=0): ...
        class Sale(Book):
            def price(self, count): ...
        class Stock:
            def price(self, day): ...
        """
    links = linked({"main.py": text}, "main.py")[1]
    assert [heir.symbol for heir, _ in links.implementations] == ["Book", "Sale"]
    assert links.overrides == {
        "Book.price": (Target("main.py", "Priced.price"),),
        "Sale.price": (Target("main.py", "Book.price"), Target("main.py", "Priced.price")),
    }


def test_fixtures():
    others = {
        "conftest.py": """
            import pytest
            from props import till
            pytest_plugins = ["plugin"]
            @pytest.fixture(autouse=True)
            def clean(): ...
            @pytest.fixture(name="db")
            def make_db(): ...
            """,
        "props.py": "import pytest\n@pytest.fixture\ndef till(): ...",
        "plugin.py": "import pytest\n@pytest.fixture\ndef clock(): ...",
        "other/conftest.py": "import pytest\n@pytest.fixture\ndef far(): ...",
    }
    main = """
        import pytest
        @pytest.fixture
        def cart(db):  # -> make_db
            pass
        def test_asks(till, clock, cart, far):  # -> till, clock, cart, clean
            pass
        @pytest.mark.parametrize("db", [1])
        def test_is_given_a_value(db):  # -> clean
            pass
        @pytest.mark.usefixtures("db")
        class TestMarked:
            def test_it(self):  # -> make_db, clean
                pass
        def helper(db):  # ->
            pass
        """
    check(main, others, "tests/test_it.py")


def test_set_up_methods():
    main = """
        import unittest
        def setUpModule(): ...
        class Base(unittest.TestCase):
            def setUp(self): ...
            def tearDown(self): ...
        class Sums(Base):
            def test_it(self):  # -> Base.setUp, Base.tearDown, setUpModule
                pass
        """
    check(main, path="test_it.py")
