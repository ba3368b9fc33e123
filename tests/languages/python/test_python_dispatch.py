"""What a call may run where the code names no one function, and where the trail is lost."""

from python_trees import linked

from sphinx_autokw.model.links import Target


def check(code, **others):
    """A comment says all that its line may run, as `how: names`, or why the trail is lost there."""
    texts = {"a.py": code} | {f"{name}.py": text for name, text in others.items()}
    facts, links = linked(texts, "a.py")
    found = {}
    for call in links.possible:
        for line in facts.references[call.position].lines:
            names = (target.symbol or target.path for target in call.targets)
            found.setdefault(line, set()).update([f"{call.how}:", *names])
    for position, gap in links.lost.items():
        for line in facts.references[position].lines:
            found.setdefault(line, set()).add(str(gap))
    lines = enumerate(facts.text.split("\n"), 1)
    assert found == {
        number: set(line.partition("  # ")[2].split()) for number, line in lines if "  # " in line
    }


def test_getattr_with_a_fixed_part():
    check("""
        class Robot:
            def obey(self, verb):
                getattr(self, f"do_{verb}")()  # dispatch: Robot.do_walk Flyer.do_fly
                name = "%s_hook" % verb
                hook = getattr(self, name, self.rest)  # dispatch: Robot.start_hook
                hook()  # dispatch: Robot.start_hook Robot.rest
                getattr(self, "do_" + verb)  # dispatch: Robot.do_walk Flyer.do_fly
                getattr(self, "{}_hook".format(verb))  # dispatch: Robot.start_hook
                for each in ("rest", "do_walk"):
                    getattr(self, each)()  # dispatch: Robot.rest Robot.do_walk
                globals()[f"make_{verb}"]()  # dispatch: make_tea
                getattr(self, verb)()  # computed_name
            def do_walk(self): ...
            def start_hook(self): ...
            def rest(self): ...
        class Flyer(Robot):
            def do_fly(self): ...
        class Other:
            def do_swim(self): ...
        def make_tea(): ...
    """)


def test_tables_of_functions_and_classes():
    check(
        """
        def add(): ...
        def cut(): ...
        class Job:
            def __init__(self): ...
        TABLE = {"+": add}
        ROWS = [("-", cut), ("j", Job)]
        EMPTY = {}
        def run(key):
            TABLE[key]()  # dispatch: add extra
            TABLE.get(key)()  # dispatch: add extra
            for _, function in ROWS:
                function()  # dispatch: cut Job.__init__
            {"a": add, "b": cut}[key]()  # dispatch: add cut
            EMPTY[key]()  # unknown_function
        """,
        b="from a import TABLE\ndef extra(): ...\nTABLE['x'] = extra\n",
    )


def test_decorators_that_register_keep_their_registries_apart():
    check(
        """
        from functools import singledispatch
        class Registry:
            def __init__(self):
                self._known = {}
            def register(self, name):
                def add(function):
                    self._known[name] = function
                    return function
                return add
            def find(self, name):
                return self._known[name]
        readers, writers = Registry(), Registry()
        STEPS = []
        def step(function):
            STEPS.append(function)
            return function
        @singledispatch
        def show(value): ...  # dispatch: show_int
        def run(name):
            readers.find(name)()  # dispatch: read
            writers.find(name)()  # dispatch: write
            [each() for each in STEPS]  # dispatch: wash
        """,
        b="""
        from a import readers, show, step, writers
        @readers.register("r")
        def read(): ...
        @writers.register("w")
        def write(): ...
        @step
        def wash(): ...
        @show.register
        def show_int(value: int): ...
        """,
    )


def test_callbacks():
    check("""
        from dataclasses import dataclass
        from functools import partial
        from typing import Callable
        class Button:
            def __init__(self, on_click: Callable[[], None]):
                self._on_click = on_click
            def press(self):
                self._on_click()  # dispatch: ring
        @dataclass
        class Task:
            name: str
            work: Callable
            def run(self):
                self.work()  # dispatch: knock ring
        def retry(action):
            action()  # callback: knock
        def public(action):
            action()  # unknown_function
        def ring(): ...
        def knock(): ...
        Button(partial(ring, 1)), Task("a", knock), Task(work=ring), retry(knock)
    """)


def test_wrappers_and_descriptors_stand_in_the_way():
    check("""
        def logged(function):
            def wrapper():
                return function()  # callback: work
            return wrapper
        @logged
        def work(): ...
        class Field:
            def __get__(self, instance, owner): ...
            def __set__(self, instance, value): ...
        class Row:
            name = Field()
        work()  # wrapper: logged.wrapper
        Row().name  # wrapper: Field.__get__
        Row().name = 1  # wrapper: Field.__set__
    """)


def test_an_object_of_several_types_or_of_none():
    check("""
        from pathlib import Path
        class A:
            def save(self): ...
            def rewind(self): ...
            def get(self): ...
        class B:
            def save(self): ...
        class C:
            def save(self): ...
        class D:
            def save(self): ...
        def f(either: A | B, unknown, outside: Path):
            either.save()  # dispatch: A.save B.save
            unknown.rewind()  # namesake: A.rewind
            unknown.save()  # unknown_object
            unknown.get()
            outside.rewind()
    """)


def test_computed_imports():
    texts = {
        "kit/__init__": "",
        "kit/plugins/zip": "def setup(): ...",
        "kit/plugins/tar": "",
        "kit/b": "def setup(): ...",
    }
    check(
        """
        from importlib import import_module
        def load(name):
            module = import_module(f"kit.plugins.{name}")  # dispatch: kit/plugins/zip.py kit/plugins/tar.py
            module.setup()  # dispatch: setup
            import_module(name)  # computed_import
            eval(name)  # computed_name
        """,
        **texts,
    )


def test_what_overrides_a_method_from_outside_the_tree():
    code = """
        import threading, vendor
        class Worker(threading.Thread):
            def run(self): ...
            def helper(self): ...
        class Plugin(vendor.Base):
            def start(self):
                super().start()
            def other(self): ...
    """
    links = linked({"a.py": code}, "a.py")[1]
    assert links.outside_overrides == {"Worker.run": "threading.Thread", "Plugin.start": "vendor.Base"}
    assert links.outside_bases == {"Worker": ("threading.Thread",), "Plugin": ("vendor.Base",)}


def test_a_stub_leads_to_its_module_or_to_the_class_that_the_module_stands_for():
    texts = {
        "ops.py": "class Operations:\n    def create(self, name): ...\n    def drop(self, name): ...\n",
        "op.py": "from ops import Operations\nOperations.proxy(globals())\ndef own(): ...\n",
        "op.pyi": "def create(name): ...\ndef drop(other, parameters): ...\ndef own(): ...\n",
    }
    assert linked(texts, "op.pyi")[1].counterparts == {
        "create": Target("ops.py", "Operations.create"),
        "own": Target("op.py", "own"),
    }
