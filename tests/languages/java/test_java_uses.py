"""What Java's names lead to, and Java's tests."""

import pytest
from linked import Linked

from sphinx_autokw.model.kinds import FileKind, Role
from sphinx_autokw.model.links import Target

SHOP = {
    "shop/Priced.java": "package shop; public interface Priced { int price(); }",
    "shop/Item.java": """
        package shop;
        public class Item implements Priced {
          public int price() { return 1; }
          public static Item make() { return null; }
          public enum Size { BIG; public void show() {} }
        }
        """,
    "shop/Box.java": "package shop; public class Box<T> { public T open() { return null; } }",
    "shop/Pair.java": "package shop; public record Pair(Item left) {}",
    "shop/Visitor.java": "package shop; public interface Visitor { void visit(Item item); }",
}


def used(body):
    text = (
        f"package app; import shop.*; import static shop.Item.make; import java.util.*; class A {{ {body} }}"
    )
    return Linked({**SHOP, "app/A.java": text}).called("app/A.java")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Priced a; void f() { a.price(); }", "Priced.price"),
        ("void f() { var a = make(); a.price(); }", "Item.make Item.price"),
        ("void f(Box<Item> a) { a.open().price(); }", "Box.open Item.price"),
        ("void f(List<Item> all) { all.stream().forEach(a -> a.price()); }", "Item.price"),
        ("void f(Object a) { if (a instanceof Pair p) p.left().price(); }", "Pair.left Item.price"),
        ("Visitor v = a -> a.price();", "Item.price"),
        ("void f() { shop.Item.Size.BIG.show(); }", "Item.Size.show"),
        ("Object a = new Item() { int f() { return price(); } };", "Item.price"),
        ("void g() {} class B { void f() { g(); } }", "A.g"),
        ("Item a; void f(Other a) { a.price(); }", ""),
        ("<Item> void f(Item a) { a.price(); }", ""),
    ],
)
def test_members_are_followed_through_types(body, expected):
    assert used(body) == expected.split()


@pytest.mark.parametrize(
    ("arguments", "expected"), [("1", [0]), ('"a"', [1]), ("new A()", [2]), ("1, 2", [3]), ("unknown()", [])]
)
def test_an_overload_is_linked_only_where_it_is_certain(arguments, expected):
    overloads = "void f(long a) {} void f(String a) {} void f(Object a) {} void f(int... a) {}"
    tree = Linked({"A.java": f"class A {{ {overloads} void g() {{ f({arguments}); }} }}"})
    assert list(tree.links("A.java").overloads.values()) == expected
    assert len(tree.called("A.java")) == len(expected)


def test_roles_owners_and_overrides():
    text = "package shop; class Gift extends Item { int n; public int price() { n = 1; new Box<Pair>(); } }"
    tree = Linked({**SHOP, "shop/Gift.java": text})
    assert [(owner, role, target.symbol) for owner, role, target in tree.sites("shop/Gift.java")] == [
        ("Gift", Role.INHERIT, "Item"),
        ("Gift.price", Role.WRITE, "Gift.n"),
        ("Gift.price", Role.CONSTRUCT, "Box"),
        ("Gift.price", Role.ANNOTATE, "Pair"),
    ]
    assert tree.links("shop/Gift.java").overrides == {
        "Gift.price": (Target("shop/Item.java", "Item.price"), Target("shop/Priced.java", "Priced.price"))
    }


TEST = "core/src/test/java/shop/ItemTest.java"
TESTED = {
    **SHOP,
    TEST: "package shop; class ItemTest { @Test void costs() { Item.make(); } void helper() {}"
    " @Nested class Inner { @ParameterizedTest void each() {} } }",
}


def test_a_test_depends_on_what_it_uses_in_its_package():
    tree = Linked(TESTED)
    links = tree.links(TEST)
    assert (links.tests, links.kind) == (("ItemTest.costs", "ItemTest.Inner.each"), FileKind.TEST)
    assert tree.leads(TEST) == ["shop/Item.java"]


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        ({"pom.xml": ""}, ["mvn test '-Dtest=shop.ItemTest#costs'"]),
        (
            {"pom.xml": "<module>core</module>", "core/pom.xml": "", "mvnw": ""},
            [
                "./mvnw -pl core -am '-Dsurefire.failIfNoSpecifiedTests=false'"
                " test '-Dtest=shop.ItemTest#costs'"
            ],
        ),
        ({"gradlew": "", "core/build.gradle": ""}, ["./gradlew -p core test --tests shop.ItemTest.costs"]),
        ({}, []),
    ],
)
def test_the_command_is_that_of_the_build(build, expected):
    assert Linked({**TESTED, **build}).commands(TEST, "ItemTest.costs") == expected


def test_a_test_calls_the_fixtures_of_its_class():
    text = (
        "class A { @BeforeEach void prepare() {} void other() {} @Nested class B { @Test void runs() {} } }"
    )
    assert Linked({"A.java": text}).sites("A.java") == [
        ("A.B.runs", Role.CALL, Target("A.java", "A.prepare"))
    ]


def test_a_case_names_a_constant_of_its_enum_before_one_of_its_class():
    text = """
        class A {
          enum Size { BIG }
          static final A BIG = null; static final int ONE = 1;
          void f(Size a, Other b) { switch (a) { case BIG: } switch (b.c) { case BIG: case ONE: } }
        }
        """
    assert Linked({"A.java": text}).used("A.java") == ["A", "A.Size", "A.Size.BIG", "A.ONE"]


def test_a_field_is_not_the_method_of_its_name():
    tree = Linked({"A.java": "class A { int size; int size() { return size; } }"})
    assert tree.links("A.java").overloads == {0: 0}
