"""Where names lead. A comment `# -> a, b` lists every link of its line, and `# ->` says that it has none."""

from textwrap import dedent

import pytest

from sphinx_autokw.languages.python.linker import PythonLinker
from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.scan.file import scan_file

SHAPES = """
    class Circle:
        def area(self): ...
    class Square:
        def area(self): ...
"""


def check(main, others=None, path="main.py"):
    """A link is spelled `Symbol` within the file and into `shapes.py`, else `path` or `path:Symbol`."""
    texts = {"shapes.py": SHAPES, **(others or {}), path: main}
    files = {name: scan_file(name, dedent(texts[name]).encode()) for name in sorted(texts)}
    facts = files[path]
    assert facts.problem is None
    targets = PythonLinker(workspace_of(files)).link(path).references
    links = sorted(
        (offset, line, target)
        for reference, target in zip(facts.references, targets, strict=True)
        for offset, line in zip(reference.offsets, reference.lines, strict=True)
        if target and reference.length
    )

    def spelled(target):
        near = target.symbol and target.path in (path, "shapes.py")
        return target.symbol if near else f"{target.path}:{target.symbol}".rstrip(":")

    assert "# ->" in main
    for number, line in enumerate(facts.text.split("\n"), 1):
        code, mark, expected = line.partition("# ->")
        found = ", ".join(spelled(target) for _, at, target in links if at == number)
        assert not mark or found == expected.strip(), code


class TestImportedNames:
    def test_plain_aliased_and_dotted(self):
        check(
            """
            import pkg.tools
            import pkg.tools as t
            from pkg import tools
            from pkg.tools import run as go  # -> pkg/tools.py:run
            pkg.tools.run()  # -> pkg/__init__.py, pkg/tools.py, pkg/tools.py:run
            t.run()  # -> pkg/tools.py, pkg/tools.py:run
            tools.missing()  # -> pkg/tools.py
            go()  # -> pkg/tools.py:run
            run()  # ->
            """,
            {"pkg/__init__.py": "", "pkg/tools.py": "def run(): ..."},
        )

    def test_a_chain_of_re_exports_ends_at_the_definition(self):
        check(
            "from pkg import Public  # -> pkg/deep/core.py:Core",
            {
                "pkg/__init__.py": "from .api import *",
                "pkg/api.py": "from .deep import Inner as Public",
                "pkg/deep/__init__.py": "from ..deep.core import Core as Inner",
                "pkg/deep/core.py": "class Core: ...",
            },
        )

    def test_a_cycle_of_re_exports_leads_nowhere(self):
        check(
            "from a import ghost, phantom, real  # -> b.py:real",
            {
                "a.py": "from b import ghost\nfrom b import *",
                "b.py": "from a import ghost\nfrom a import *\ndef real(): ...",
            },
        )

    def test_a_very_long_chain_of_re_exports_is_followed(self):
        chain = {f"m{number}.py": f"from m{number + 1} import far" for number in range(400)}
        check("from m0 import far  # -> m400.py:far", chain | {"m400.py": "def far(): ..."})

    def test_a_star_brings_public_names_and_the_last_star_wins(self):
        check(
            """
            from a import *
            from b import *
            one, both, _hidden  # -> a.py:one, b.py:both
            """,
            {"a.py": "one = both = _hidden = 1", "b.py": "both = 2"},
        )

    def test_a_star_brings_what_all_lists(self):
        listing = """
            __all__ = ["first", "dropped"] + ["_second"]
            __all__ += ["third"]
            __all__.append("fourth")
            __all__.remove("dropped")
            first = _second = third = fourth = dropped = unlisted = 1
        """
        check(
            """
            from a import *
            first, _second, third, fourth  # -> a.py:first, a.py:_second, a.py:third, a.py:fourth
            dropped, unlisted  # ->
            """,
            {"a.py": listing},
        )

    def test_a_package_name_hides_its_submodule(self):
        check(
            "from pkg import run, tools  # -> pkg/run.py:run, pkg/tools.py",
            {
                "pkg/__init__.py": "from .run import run\nfrom . import tools",
                "pkg/run.py": "def run(): ...",
                "pkg/tools.py": "",
            },
        )

    def test_an_optional_import_is_not_hidden_by_its_fallback(self):
        check("""
            try:
                from shapes import Circle
            except ImportError:
                Circle = None
            def draw():
                Circle().area()  # -> Circle, Circle.area
        """)

    def test_code_is_preferred_to_its_stub_and_a_lone_stub_serves(self):
        check(
            """
            from both import f  # -> both.py:f
            from native import g  # -> native.pyi:g
            """,
            {"both.py": "def f(): ...", "both.pyi": "def f(): ...", "native.pyi": "def g(): ..."},
        )


class TestScopes:
    def test_words_in_strings_and_comments_are_no_uses(self):
        check('''
            def run(): ...
            def other():
                """Calls run()."""  # ->
                print("run", run=1)  # ->
                # run()  # ->
                return f"run {run()}"  # -> run
        ''')

    def test_every_kind_of_local_shadows(self):
        check("""
            def a(): ...
            def parameter(a): a()  # ->
            def assigned_later():
                a()  # ->
                a = 1
            def loop():
                for _, *a in []: a()  # ->
            def context():
                with open("") as a: a()  # ->
            def handler():
                try: pass
                except OSError as a: a()  # ->
            def imported():
                import os as a
                a()  # ->
            def walrus():
                [(a := item) for item in []]
                a()  # ->
            def captured(value):
                match value:
                    case {"key": [*a]}: a()  # ->
            def closure(a):
                return lambda: a()  # ->
            def generic[a](value: a): ...  # ->
            lambda a: a()  # ->
            def unshadowed(): a()  # -> a
        """)

    def test_defaults_and_decorators_belong_to_the_outer_scope(self):
        check("""
            def a(): ...
            @a  # -> a
            def f(a=a): ...  # -> a
        """)

    def test_a_comprehension_keeps_its_variable_to_itself(self):
        check("""
            def a(): ...
            [a for a in []]  # ->
            {a: a for a in a()}  # -> a
            a()  # -> a
        """)

    def test_methods_and_comprehensions_do_not_see_class_scope(self):
        check("""
            size = 1
            class Box:
                before = size  # -> size
                size = 2
                after = size  # -> Box.size
                sizes = [size for _ in range(size)]  # -> size, Box.size
                def method(self, default=size):  # -> Box.size
                    return size  # -> size
        """)

    def test_global_skips_the_enclosing_function(self):
        check("""
            count = 0
            def outer(count):
                def inner():
                    global count
                    count = 1
                    return count  # -> count
                return count  # ->
        """)

    def test_nonlocal_reaches_the_enclosing_function(self):
        check("""
            def helper(): ...
            def outer():
                def helper(): ...
                def inner():
                    nonlocal helper
                    helper()  # -> outer.helper
        """)

    def test_a_variable_that_an_inner_function_rebinds_is_unknown(self):
        check("""
            from shapes import Circle, Square
            def outer():
                shape = Circle()
                def change():
                    nonlocal shape
                    shape = Square()
                shape.area()  # ->
            def helper(): ...
            def bound_later():
                def change():
                    nonlocal helper
                    helper = Square()
                    return helper  # ->
                helper = None
            helper()  # -> helper
        """)

    def test_a_module_runs_from_the_top(self):
        check(
            """
            from base import Widget
            class Widget(Widget): ...  # -> base.py:Widget
            Widget()  # -> Widget
            later()  # ->
            def early(): later()  # -> later
            def later(): ...
            """,
            {"base.py": "class Widget: ..."},
        )

    def test_string_annotations_are_read_but_literals_are_not(self):
        check("""
            from typing import Annotated, Literal
            def f(a: "list[Later]", b: list["Later"]): ...  # -> Later, Later
            def g(a: Literal["Later"], b: Annotated[int, "Later"], c: "Later on!"): ...  # ->
            class Later: ...
        """)


class TestInheritance:
    def test_self_cls_and_super_go_through_bases_in_other_files(self):
        check("""
            import shapes
            class Disc(shapes.Circle):
                def weigh(this):
                    this.area()  # -> Circle.area
                    this.missing()  # ->
                @classmethod
                def make(cls):
                    cls().weigh()  # -> Disc.weigh
                @staticmethod
                def plain(self):
                    self.weigh()  # ->
            class Ring(Disc):
                def area(self):
                    super().area()  # -> Circle.area
                    super(Ring, self).area()  # -> Ring, Circle.area
                    return lambda: self.area()  # -> Ring.area
        """)

    def test_a_diamond_follows_pythons_order(self):
        check("""
            class Top:
                def go(self): ...
            class Left(Top): ...
            class Right(Top):
                def go(self): ...
            class Bottom(Left, Right): ...
            Bottom().go()  # -> Bottom, Right.go
        """)

    def test_a_shared_base_keeps_its_place_before_a_later_one(self):
        check("""
            from shapes import Circle, Square
            class Both(Circle, Square): ...
            class Round(Circle): ...
            class Bottom(Both, Round): ...
            Bottom().area()  # -> Bottom, Circle.area
        """)

    def test_a_base_outside_the_tree_may_hide_a_later_one(self):
        check("""
            from elsewhere import Unseen
            class Mixin:
                def __init__(self): ...
                def get(self): ...
                def close(self): ...
                def extra(self): ...
            class Table(dict, Mixin):
                def use(self):
                    self.get(), self.extra()  # -> Mixin.extra
            class Stream(Unseen, Mixin):
                def close(self):
                    super().close(), self.__init__(), self.extra()  # -> Mixin.extra
        """)

    @pytest.mark.parametrize("prepare", ["setUp", "asyncSetUp", "setup_method"])
    def test_a_test_class_defines_attributes_as_it_sets_up(self, prepare):
        check(f"""
            class TestCircle:
                def {prepare}(self):
                    self.shape = Circle()
                def test_area(self):
                    self.shape.area()  # -> TestCircle.shape, Circle.area
            class Circle:
                def area(self): ...
        """)

    def test_a_generic_base_hides_nothing(self):
        check("""
            from typing import Generic
            class Base(Generic[T]):
                def __len__(self): ...
            class Child(Generic[T], Base[T]): ...
            Child().__len__()  # -> Child, Base.__len__
        """)

    def test_classes_that_inherit_from_each_other_end(self):
        check(
            """
            from other import B
            class A(B):
                def own(self):
                    self.own(), self.missing()  # -> A.own
            """,
            {"other.py": "from main import A\nclass B(A): ..."},
        )


class TestReceivers:
    def test_from_an_annotation(self):
        check("""
            from typing import Optional, cast
            from shapes import Circle, Square
            def f(a: Circle, b: "Square | None", c: Optional[Circle], d: type[Square], e: Circle | Square, g):
                a.area(), b.area(), c.area()  # -> Circle.area, Square.area, Circle.area
                d().area()  # -> Square.area
                e.area(), g.area()  # ->
                h: Square = g
                h.area()  # -> Square.area
                cast(Circle, g).area()  # -> Circle, Circle.area
        """)

    def test_from_a_constructor_call(self):
        check("""
            from shapes import Circle, Square
            def f():
                shape = Circle()
                shape.area()  # -> Circle.area
                shape = Square()
                shape.area()  # -> Square.area
        """)

    def test_not_where_branches_or_loops_disagree(self):
        check("""
            from shapes import Circle, Square
            def branches(flag):
                shape = Circle()
                if flag:
                    shape = Square()
                    shape.area()  # -> Square.area
                shape.area()  # ->
            def loop():
                shape = Circle()
                while True:
                    shape.area()  # ->
                    shape = Square()
        """)

    def test_from_alternatives_of_one_class(self):
        check("""
            from shapes import Circle, Square
            def default() -> Circle: ...
            def f(given: Circle | None, unknown, flag):
                a = given or default()
                b = Circle() if flag else None
                a.area(), b.area()  # -> Circle.area, Circle.area
                if flag:
                    c = default()
                else:
                    c = a
                c.area()  # -> Circle.area
                d = unknown or Circle()
                e = Circle() if flag else Square()
                d.area(), e.area()  # ->
        """)

    def test_from_an_attribute(self):
        check("""
            from shapes import Circle, Square
            class Board:
                declared: Square
                def early(self):
                    self.changed = Square()
                def __init__(self, given: Square):
                    self.made, self.other = 1, 2
                    self.piece = Circle()
                    self.given = given
                    self.changed = Circle()
                def use(self):
                    self.piece.area()  # -> Board.piece, Circle.area
                    self.given.area()  # -> Board.given, Square.area
                    self.declared.area()  # -> Board.declared, Square.area
                    self.changed.area()  # -> Board.changed
                    self.other.area()  # -> Board.other
        """)

    def test_a_value_that_depends_on_itself_still_links(self):
        check("""
            class Link:
                def __init__(self, other: "Link"):
                    self.root = other.root or self
            start = Link()
            start = start.root
            start.root  # -> start
            Link().root  # -> Link, Link.root
        """)

    def test_from_what_a_function_returns(self):
        check("""
            from typing import Self
            from shapes import Circle
            def declared() -> "Circle": ...
            def evident(): return Circle()
            @mystery
            def wrapped(): return Circle()
            class Builder:
                def step(self) -> Self: ...
                @property
                def shape(self) -> Circle: ...
            class Special(Builder):
                def finish(self): ...
            declared().area()  # -> declared, Circle.area
            evident().area()  # -> evident, Circle.area
            wrapped().area()  # -> wrapped
            Special().step().finish()  # -> Special, Builder.step, Special.finish
            Builder().shape.area()  # -> Builder, Builder.shape, Circle.area
        """)

    def test_from_a_method_that_returns_the_type_of_its_receiver(self):
        check("""
            class Base:
                def __enter__(self: T) -> T: ...
                @classmethod
                def make(cls: type[T]) -> T: ...
                def other(self: T, value: U) -> U: ...
            class Client(Base):
                def get(self): ...
            with Client() as client:
                client.get()  # -> Client.get
            Client.make().get()  # -> Client, Base.make, Client.get
            Client().other(1).get()  # -> Client, Base.other
        """)

    def test_from_containers(self):
        check("""
            from shapes import Circle
            def f(items: list[Circle], table: dict[str, Circle]):
                [item.area() for item in items]  # -> Circle.area
                items[0].area(), table.get("").area()  # -> Circle.area, Circle.area
                for key in table:
                    key.area(), items.area()  # ->
        """)

    def test_from_with_except_and_isinstance(self):
        check("""
            from shapes import Circle
            class Lock:
                def __enter__(self) -> Circle: ...
            class Failure(Exception):
                def split(self): ...
            def f(value):
                with Lock() as held:
                    held.area()  # -> Circle.area
                try: pass
                except Failure as error:
                    error.split()  # -> Failure.split
                try: pass
                except* Failure as group:
                    group.split()  # ->
                if isinstance(value, Circle):
                    value.area()  # -> Circle.area
                value.area()  # ->
        """)

    def test_not_from_a_descriptor(self):
        check("""
            class Field:
                name = ""
                def __get__(self, instance, owner): ...
            class Row:
                author = Field()
            Row().author.name  # -> Row, Row.author
        """)

    def test_not_from_a_class_attribute_that_a_metaclass_may_replace(self):
        check("""
            from abc import ABCMeta
            from enum import Enum
            from shapes import Circle
            class Declarative(type): ...
            class Model(metaclass=Declarative): ...
            class Row(Model):
                field = Circle()
                def __init__(self):
                    self.own = Circle()
            class Kind(Enum):
                ROUND = Circle()
            class Abstract(metaclass=ABCMeta):
                field = Circle()
            Row().field.area()  # -> Row, Row.field
            Row().own.area()  # -> Row, Row.own, Circle.area
            Kind.ROUND.area()  # -> Kind, Kind.ROUND
            Abstract().field.area()  # -> Abstract, Abstract.field, Circle.area
        """)


CONFTEST = {
    "conftest.py": """
        import pytest
        from shapes import Circle
        @pytest.fixture
        def shape():
            yield Circle()
    """
}


class TestFixtures:
    def test_a_tests_parameter_is_its_fixture(self):
        check(
            """
            import pytest
            def test_area(shape):
                shape.area()  # -> Circle.area
            @pytest.mark.parametrize("shape", [1])
            def test_given(shape):
                shape.area()  # ->
            def helper(shape):
                shape.area()  # ->
            """,
            CONFTEST,
            "tests/test_it.py",
        )

    def test_the_nearest_fixture_wins(self):
        check(
            """
            import pytest
            from shapes import Square
            class TestSquares:
                @pytest.fixture
                def shape(self):
                    return Square()
                def test_area(self, shape):
                    shape.area()  # -> Square.area
            class TestHeir(TestSquares):
                def test_area(self, shape):
                    shape.area()  # -> Square.area
            class TestOthers:
                def test_area(self, shape):
                    shape.area()  # -> Circle.area
            """,
            CONFTEST,
            "tests/test_it.py",
        )

    def test_a_fixture_that_overrides_another_is_given_that_one(self):
        check(
            """
            import pytest
            from shapes import Square
            @pytest.fixture
            def shape(shape):
                shape.area()  # -> Circle.area
                return Square()
            """,
            CONFTEST,
            "tests/test_it.py",
        )
