"""The types that the Python linker works out: aliases, generics, containers, arguments and frameworks."""

import pytest
from python_trees import linked

from sphinx_autokw.model.links import Target

PETS = """
    class Pet:
        def feed(self): ...
    class Plant:
        def feed(self): ...
"""


def feeds(code, **others):
    """Just the lines that end in `# pet` or `# plant` are sure to use that class's `feed`."""
    texts = {"pets.py": PETS, "a.py": code} | {f"{name}.py": text for name, text in others.items()}
    facts, links = linked(texts, "a.py")
    found = {
        (line, target.symbol.partition(".")[0].lower())
        for reference, target in zip(facts.references, links.references, strict=True)
        for line in reference.lines
        if target and target.symbol.endswith(".feed")
    }
    lines = enumerate(facts.text.split("\n"), 1)
    assert found == {(number, line.rpartition("# ")[2]) for number, line in lines if "  # " in line}


def test_plain_aliases():
    feeds("""
        import typing as t
        from pets import Pet, Plant
        T = t.TypeVar("T")
        Dep = t.Annotated[Pet, 1]
        Maybe = t.Optional[Pet]
        OrNone = Pet | None
        Same = Pet
        Many = list[Pet]
        Table = dict[str, T]
        Either = t.Union[Pet, Plant]
        Named = t.NewType("Named", Pet)
        type New = Pet
        def f(a: Dep, b: Maybe, c: OrNone, d: Same, e: Many, f: Table[Plant], g: Either, h: Named, i: New):
            a.feed()  # pet
            b.feed()  # pet
            c.feed()  # pet
            d.feed()  # pet
            e[0].feed()  # pet
            f["x"].feed()  # plant
            g.feed()
            h.feed()  # pet
            i.feed()  # pet
    """)


def test_generic_classes():
    feeds("""
        from typing import Generic, Iterator, Self, TypeVar
        from pets import Pet, Plant
        K, V = TypeVar("K"), TypeVar("V")
        class Shelf(Generic[K, V]):
            top: V
            def __init__(self, key: K, value: V): ...
            def key(self) -> K: ...
            def all(self) -> list[V]: ...
            def copies(self) -> list[Self]: ...
            def __iter__(self) -> Iterator[V]: ...
        class Half(Shelf[Plant, K]): ...
        class Whole(Half[Pet]): ...
        class Box[T]:
            def take(self) -> T: ...
        class Pets(list[Pet]): ...
        Alias = Box[Plant]
        def f(a: Shelf[Pet, Plant], b: Whole, c: Box[Pet], d: Pets, e: Alias, bare: Box):
            a.key().feed()  # pet
            a.top.feed()  # plant
            b.key().feed()  # plant
            b.all()[0].feed()  # pet
            b.copies()[0].top.feed()  # pet
            [x.feed() for x in b]  # pet
            c.take().feed()  # pet
            [x.feed() for x in d]  # pet
            e.take().feed()  # plant
            bare.take().feed()
            Shelf(Pet(), Plant()).top.feed()  # plant
    """)


def test_generic_functions_and_bounds():
    feeds("""
        from typing import Sequence, TypeVar
        from pets import Pet, Plant
        T = TypeVar("T")
        B = TypeVar("B", bound="Pet")
        def first(items: Sequence[T]) -> T: ...
        def make(cls: type[T]) -> T: ...
        def same(x): return x
        def care(pet: B) -> B:
            pet.feed()  # pet
        def new[P: Plant](plant: P):
            plant.feed()  # plant
        first([Pet()]).feed()  # pet
        make(Plant).feed()  # plant
        same(Pet()).feed()  # pet
        same(Plant()).feed()  # plant
    """)


def test_elements_of_containers():
    feeds("""
        from pets import Pet, Plant
        class Home:
            def __init__(self):
                self.pets, self.beds, self.mixed = [], {}, [Pet()]
            def add(self):
                self.pets.append(Pet())
                self.beds.setdefault("a", []).append(Plant())
                self.mixed.append(Plant())
            def care(self):
                self.pets[-1].feed()  # pet
                [plant.feed() for bed in self.beds.values() for plant in bed]  # plant
                self.mixed[0].feed()
        def f(table: dict[Pet, Plant], pair: tuple[Pet, Plant], pets: tuple[Pet, ...]):
            for pet, plant in table.items():
                pet.feed()  # pet
                plant.feed()  # plant
            left, right = pair
            right.feed()  # plant
            for number, each in enumerate(sorted(pets[1:])):
                each.feed()  # pet
                number.feed()
            for one, other in zip(pets, table.values()):
                other.feed()  # plant
            next(iter(table)).feed()  # pet
            grown = []
            grown.append(Plant())
            grown.pop().feed()  # plant
            {name: Pet() for name in "ab"}["a"].feed()  # pet
    """)


def test_a_parameter_has_the_type_that_all_callers_agree_on():
    feeds(
        """
        from pets import Pet, Plant
        class Keeper:
            def __init__(self, pet, plant=None):
                self._pet, self._plant = pet, plant
            def care(self):
                self._pet.feed()  # pet
                self._plant.feed()  # plant
        class Vet(Keeper):
            def __init__(self):
                super().__init__(Pet())
        def both(x):
            x.feed()
        def partly(x):
            x.feed()
        def uncalled(x):
            x.feed()
        def again(x, count):
            x.feed()  # pet
            again(x, count - 1)
        """,
        b="""
        import json
        from a import *
        Keeper(Pet(), plant=Plant())
        both(Pet()), both(Plant())
        partly(Pet()), partly(json.loads("1"))
        again(Pet(), 3)
        """,
    )


def test_the_callers_of_what_is_also_handed_on_prove_nothing():
    feeds("""
        from pets import Pet
        class Keeper:
            def __init__(self, pet):
                pet.feed()
        def care(pet):
            pet.feed()
        def kept(pet):
            pet.feed()  # pet
        TABLE = [("a", Keeper)]
        def start(pool):
            pool.submit(care)
        Keeper(Pet()), care(Pet()), kept(Pet())
    """)


def test_a_stand_in_of_a_test_is_no_parameters_type():
    texts = {
        "a.py": "def care(x):\n    x.feed()\n",
        "test_a.py": "from a import care\nclass Fake:\n    def feed(self): ...\ncare(Fake())\n",
    }
    links = linked(texts, "a.py")[1]
    assert not any(links.references) and not links.possible


def test_attributes_that_are_set_outside_the_constructor():
    feeds("""
        from pets import Pet
        class Home:
            def open(self):
                self.pet = Pet()
            def care(self):
                self.pet.feed()  # pet
    """)


def test_a_descriptor_gives_what_its_get_returns():
    feeds("""
        from typing import Generic, TypeVar, overload
        from pets import Pet, Plant
        T = TypeVar("T")
        class Slot(Generic[T]):
            @overload
            def __get__(self, instance: None, owner) -> "Slot[T]": ...
            @overload
            def __get__(self, instance: object, owner) -> T: ...
            def __get__(self, instance, owner): ...
        class Home:
            pet = Slot[Pet]()
            plant: Slot[Plant]
        Home().plant.feed()  # plant
        Home().pet.feed()  # pet
        Home.plant.feed()
    """)


def test_djangos_managers_query_sets_and_relations():
    feeds("""
        from django.db import models
        from django.shortcuts import get_object_or_404
        class Hungry(models.QuerySet):
            def hungry(self):
                return self.filter(fed=False)
        class Plant(models.Model):
            objects = Hungry.as_manager()
            plain = models.Manager()
            def feed(self): ...
        class Pet(models.Model):
            likes = models.ForeignKey("Plant", models.CASCADE)
            eats = models.ManyToManyField(to=Plant, related_name="eaters")
            mother = models.ForeignKey("self", models.CASCADE)
            def feed(self): ...
        pet = Pet.objects.filter(a=1).order_by("b").first()
        pet.mother.feed()  # pet
        pet.likes.feed()  # plant
        [each.feed() for each in pet.eats.all()]  # plant
        Plant.objects.hungry().get().feed()  # plant
        Plant.plain.all()[0].feed()  # plant
        pet.likes.pet_set.first().feed()  # pet
        pet.likes.eaters.get().feed()  # pet
        made, is_new = Pet.objects.get_or_create(a=1)
        made.feed()  # pet
        get_object_or_404(Plant, pk=1).feed()  # plant
        Pet.objects.values("a").first().feed()
    """)


def test_sqlalchemys_mapped_sessions_and_results():
    feeds("""
        from sqlalchemy import select
        from sqlalchemy.orm import Mapped, Session, relationship
        from pets import Pet, Plant
        class Home:
            pet: Mapped["Pet | None"] = relationship()
            plants: Mapped[list["Plant"]] = relationship()
            old = relationship("Pet")
        def f(home: Home, session: Session):
            home.pet.feed()  # pet
            home.plants[0].feed()  # plant
            home.old.feed()  # pet
            [each.feed() for each in home.old]  # pet
            session.get(Pet, 1).feed()  # pet
            session.query(Plant).filter_by(a=1).one().feed()  # plant
            session.scalars(select(Pet).where(1)).first().feed()  # pet
            session.execute(select(Plant)).scalar_one().feed()  # plant
            session.execute(select(Plant)).first().feed()
    """)


@pytest.mark.parametrize(
    "call",
    [
        "mock.patch.object(Pet, 'feed')",
        "mock.patch.multiple(Pet, feed=1)",
        "mock.patch.multiple('pets.Pet', feed=1)",
        "mocker.spy(Pet(), 'feed')",
        "monkeypatch.setattr(Pet, 'feed', 1)",
        "hasattr(Pet, 'feed')",
        "getattr(Pet(), 'feed', None)",
        "importlib.import_module('pets').Pet().feed()",
        "pytest.importorskip('pets').Pet.feed",
    ],
)
def test_names_in_strings(call):
    feeds(f"import importlib, mock, pytest\nfrom pets import Pet\n{call}  # pet\n")


def test_a_module_that_is_imported_by_a_literal_is_a_lazy_dependency():
    code = "from importlib import import_module\ndef go():\n    import_module('.b', __package__)\n"
    links = linked({"kit/__init__.py": "", "kit/a.py": code, "kit/b.py": ""}, "kit/a.py")[1]
    assert [(each.path, each.written.marks) for each in links.dependencies if each.path] == [
        ("kit/b.py", ("lazy",))
    ]


def used(code, name):
    facts, links = linked({"a.py": code}, "a.py")
    pairs = zip(facts.references, links.references, strict=True)
    return sorted(line for each, target in pairs if target == Target("a.py", name) for line in each.lines)


def test_private_names_belong_to_their_class():
    code = """\
        class Safe:
            def __code(self): ...
            def open(self): self.__code()
        class Vault(Safe):
            def peek(self): self.__code()
        class Bank(Safe):
            def __code(self): ...
        Safe()._Safe__code()
    """
    assert used(code, "Safe.__code") == [3, 8]
    assert not linked({"a.py": code}, "a.py")[1].overrides


def test_a_class_that_extends_its_namesake_reaches_the_earlier_one():
    code = "class Tap:\n    def run(self): ...\nclass Tap(Tap):\n    def run(self):\n        super().run()\n"
    assert used(code, "Tap.run") == [5]
    assert list(linked({"a.py": code}, "a.py")[1].overloads.values()) == [0]


def test_a_constructor_assigns_to_a_property_below_it_or_above_its_class():
    code = """\
        class Base:
            def __init__(self): self.size = 1
            @property
            def size(self): ...
            @size.setter
            def size(self, value): ...
        class Sub(Base):
            def __init__(self): self.size = 2
        Sub().size
    """
    assert used(code, "Base.size") == [2, 5, 8, 9]


def test_a_package_that_extends_its_path_has_the_modules_of_its_other_folders():
    texts = {
        "mill/__init__.py": "import pkgutil\n__path__ = pkgutil.extend_path(__path__, __name__)\n",
        "mill/run.py": "from mill.kit import grind\n",
        "kit/pyproject.toml": "",
        "kit/src/mill/kit/__init__.py": "def grind(): ...\n",
    }
    assert linked(texts, "mill/run.py")[1].references == (Target("kit/src/mill/kit/__init__.py", "grind"),)
    assert linked(texts | {"mill/__init__.py": ""}, "mill/run.py")[1].references == (None,)


def test_types_that_hold_themselves_or_double_come_to_an_end():
    doubling = "".join(f"pair{n + 1} = (pair{n}, pair{n})\n" for n in range(60))
    feeds(
        "from typing import Generic, TypeVar, Union\nfrom pets import Pet\npair0 = Pet()\n"
        + doubling
        + "pair60[0].feed()\npair2[0][1].feed()  # pet\n"
        + "T = TypeVar('T', bound='list[T]')\nJson = Union[Pet, list['Json']]\n"
        + "class Twin(Generic[T]):\n    def more(self) -> 'Twin[tuple[T, T]]': ...\n"
        + "def f(twin: Twin[Pet], json: Json, t: T):\n    json[0][0].other(), t[0].other()\n"
        + f"    twin{'.more()' * 60}.other()\n"
        + "def ping(x):\n    return pong([x]).other()\ndef pong(x):\n    return ping((x, x))[0]()\n"
    )
