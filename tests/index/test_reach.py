"""The call graph, and the tests that it and shared words name."""

import shlex
from contextlib import closing
from textwrap import dedent

import pytest
from helpers import commit, index_tree, open_tree

from sphinx_autokw.index.hops import Hop
from sphinx_autokw.index.ranking import Basis
from sphinx_autokw.model.links import Target
from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.sections import testing as section
from sphinx_autokw.render.sections.calls import call_rows
from sphinx_autokw.reports.calls import call_reports
from sphinx_autokw.reports.reasons import reason_of

CORE = "kit/core.py"
KIT = {
    "kit/__init__.py": "",
    CORE: """
        class Sink:
            def __init__(self): ...
            def write(self): ...
            def flush(self):
                self.write()

        class Disk(Sink):
            def __init__(self): ...
            def write(self):
                super().write()

        class Wire(Sink):
            def ping(self):
                self.write()

        class Latch:
            def __enter__(self): ...
            def __exit__(self, *error): ...
            @property
            def state(self):
                return alpha()

        def alpha(): ...
        def beta(): ...
        def gamma(): ...
        def delta(): ...
        def epsilon(): ...
        def zeta(): ...
        def rinse_bottle(): ...
        def orphan(): ...

        STEPS = {"b": beta}

        def timed(function):
            def wrapper():
                delta()
            return wrapper

        def drain(sink: Sink):
            sink.write()

        def pick(key):
            STEPS[key]()

        def order(rows):
            epsilon()
            return sorted(rows, key=gamma)

        @timed
        def slow(): ...
        """,
    "kit/wired.py": "class Plug:\n    def fit(self): ...\n",
    "kit/wiring.py": 'PLUGS = ["kit.wired.Plug"]\ndef load():\n    return PLUGS\n',
    "kit/start.py": "from .wiring import load\ndef start():\n    load()\n",
    "kit/unused.py": "def rinse(): ...\n",
    "tests/conftest.py": """
        import pytest
        from kit.core import zeta

        @pytest.fixture
        def ready():
            zeta()
        """,
    "tests/test_all.py": """
        from kit.core import Latch, Sink, drain, order, pick, slow
        from kit.start import start

        def test_1(): drain(None)
        def test_2(): pick("b")
        def test_3(): order([])
        def test_4(): slow()
        def test_5(): Latch().state
        def test_6(ready): ...
        def test_7():
            with Latch(): ...
        def test_8(): Sink()
        def test_9(): start()
        def test_rinsing_a_bottle(): ...
        """,
}


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("kit"), KIT)


def reasons(reports, path, name):
    ranked = reports.index.reach.tests_of(Target(path, name))
    return {each.test.symbol: plain(reason_of(each)) for each in ranked}


@pytest.mark.parametrize(
    ("name", "test", "reason"),
    [
        ("Disk.write", "test_1", "calls drain → Sink.write, which is overridden by Disk.write"),
        ("beta", "test_2", "calls pick, which may dispatch to beta"),
        ("gamma", "test_3", "calls order, which refers to gamma"),
        ("delta", "test_4", "calls slow, which is decorated with timed, which defines timed.wrapper → delta"),
        ("alpha", "test_5", "calls Latch.state → alpha"),
        ("zeta", "test_6", "is set up by ready → zeta"),
        ("Latch.__exit__", "test_7", "calls Latch.__exit__"),
        ("Sink.__init__", "test_8", "calls Sink.__init__"),
        ("rinse_bottle", "test_rinsing_a_bottle", "a guess: its file loads kit/core.py"),
    ],
)
def test_the_likeliest_test_comes_with_its_reason(kit, name, test, reason):
    assert next(iter(reasons(kit, CORE, name).items())) == (test, reason)


def test_no_test_is_named_without_a_reason(kit):
    assert reasons(kit, "kit/wiring.py", "load").keys() == {"test_9"}
    assert not [reason for reason in reasons(kit, CORE, "orphan").values() if "a guess" not in reason]


def test_making_the_base_class_does_not_run_an_overriding_constructor(kit):
    assert "overridden" not in reasons(kit, CORE, "Disk.__init__").get("test_8", "")


def test_a_property_calls_itself_only_from_its_body(tmp_path):
    source = """
        class Node:
            @property
            def size(self): ...
            @size.setter
            def size(self, value): ...
            @property
            def depth(self):
                return Node().depth
        """
    calls = index_tree(tmp_path, {"a.py": source}).index.calls.calls("a.py")
    assert "Node.size" not in calls
    assert Target("a.py", "Node.depth") in [step.target for step in calls["Node.depth"]]


def test_an_entry_tells_calls_from_callbacks(kit):
    steps = kit.files[CORE].calls["order"].calls
    assert [(step.hop, step.target.symbol) for step in steps] == [
        (Hop.CALLS, "epsilon"),
        (Hop.REFERS_TO, "gamma"),
    ]


def test_an_override_shows_only_the_callers_that_may_get_it(kit):
    rows = dict(call_rows(kit.files[CORE], kit.index.calls.symbol(Target(CORE, "Disk.write"))))
    assert plain(rows["Called via"]) == "Sink.write, which it overrides, by Sink.flush, drain"


def test_a_file_that_a_string_wires_in_is_reached_and_words_reach_nothing(kit):
    assert kit.index.reach.reaches("kit/wired.py")
    assert not reasons(kit, "kit/unused.py", "rinse")
    assert not kit.index.reach.reaches("kit/unused.py")


def test_a_method_of_an_unknown_object_is_a_guess(index_of):
    files = {"a.py": "class A:\n    def go(self): ...\ndef run(x):\n    x.go()\n"}
    reports = index_of(files | {"test_b.py": "from a import run\ndef test_it(): run(1)\n"})
    assert reasons(reports, "a.py", "A.go") == {"test_it": "a guess: calls run, which may call A.go"}


#: A file with the method `Rope.join` and the function `work`, and a test that calls `work`.
ROPES = {
    "python": {
        "a.py": "import os, b\nclass Rope:\n    def join(self): ...\ndef work(x):\n    BODY\n",
        "b.py": "def join(): ...\n",
        "test_a.py": "from a import work\ndef test_it(): work(1)\n",
    },
    "go": {
        "a.go": """package a
            import ("strings"; "testing")
            type Rope struct{}
            func (r Rope) join() {}
            func work(t *testing.T) { BODY }""",
        "a_test.go": 'package a\nimport "testing"\nfunc TestIt(t *testing.T) { work(t) }\n',
    },
    "typescript": {
        "a.ts": """export class Rope { join() {} }
            export function work<T>(x: any, all: Rope[], like: { join(): void }, some: Partial<T>) {
                BODY
            }""",
        "a.test.ts": 'import { work } from "./a";\ntest("it", () => { work(); });\n',
    },
    "rust": {
        "a.rs": """struct Rope;
            impl Rope { fn join(&self) {} }
            fn work<T>(all: Vec<String>, x: Box<T>) { BODY }
            #[test]
            fn it() { work(); }""",
    },
    "java": {
        "Rope.java": """class Rope {
                void join() {}
                static <T> void work(Thread thread, T x) { BODY }
            }""",
        "RopeTest.java": "class RopeTest {\n  @Test void it() { Rope.work(null, null); }\n}\n",
    },
    "cpp": {
        "a.cc": """struct Rope { void join() {} };
            template <class T> void work(std::vector<int> all, T x) { BODY }
            TEST(Some, It) { work({}, 1); }""",
    },
}


@pytest.mark.parametrize(
    ("language", "body", "may_call"),
    [
        ("python", "x.join()  # as os.path does", True),
        ("python", "os.path.join(x)", False),
        ("python", "b.join()", False),
        ("python", "', '.join(x)", False),
        ("python", "pass  # x.join()", False),
        ("python", '"""Not x.join()."""', False),
        ("go", "unknown().join()", True),
        ("go", "t.join()", False),
        ("go", "strings.join()", False),
        ("typescript", "x.join()", True),
        ("typescript", "like.join()", True),
        ("typescript", "some.join()", True),
        ("typescript", "all.join()", False),
        ("typescript", "f(...join)", False),
        ("rust", "x.join();", True),
        ("rust", 'all.join("");', False),
        ("java", "x.join();", True),
        ("java", "thread.join();", False),
        ("cpp", "x.join();", True),
        ("cpp", "all.join();", False),
        ("cpp", "std::vector<std::string> names; names.front().join();", False),
    ],
)
def test_only_a_member_of_an_unknown_object_may_call_its_namesake(index_of, language, body, may_call):
    files = {path: text.replace("BODY", body) for path, text in ROPES[language].items()}
    reports, path = index_of(files), next(iter(files))
    [method] = [symbol.name for symbol in reports.index.facts[path].symbols if symbol.short_name == "join"]
    found = reasons(reports, path, method)
    assert any("may call" in reason for reason in found.values()) is may_call


def test_words_do_not_name_the_tests_of_an_unconnected_language(index_of):
    reports = index_of({"cart.js": "function total() {}\n", "test_cart.py": "def test_total(): ...\n"})
    assert reasons(reports, "cart.js", "total") == {}


def test_a_header_leads_to_the_body(index_of):
    body = '#include "a.h"\nint twice(int n) { return n; }\n'
    user = '#include "a.h"\nint main() { return twice(1); }\n'
    files = index_of({"a.h": "int twice(int n);\n", "a.c": body, "main.c": user}).files
    assert files["a.h"].calls["twice"].implementation == Target("a.c", "twice")
    assert files["a.c"].calls["twice"].declarations == (Target("a.h", "twice"),)
    assert "main.c" in [use.path for use in files["a.c"].uses["twice"]]


def test_a_test_file_that_changes_with_the_code_is_a_guess(tmp_path):
    for number in range(4):
        pair = {"gear.py": f"def spin(): return {number}\n", "test_whole.py": f"def test_it(): {number}\n"}
        commit(tmp_path / "tree", pair)
    (ranked,) = index_tree(tmp_path, {}).index.reach.tests_of(Target("gear.py", "spin"))
    assert (ranked.test.symbol, ranked.basis, ranked.is_guess) == ("test_it", Basis.HISTORY, True)


def test_the_command_runs_every_file_that_the_section_lists(index_of):
    tests = {f"tests/test_{number}.py": "from a import go\ndef test_go(): go()\n" for number in range(14)}
    report = index_of({"a.py": "def go(): ...\n", "tests/conftest.py": "import a\n", **tests}).files["a.py"]
    (command,) = report.testing.commands
    assert {each.path for each in report.testing.files} == tests.keys()
    assert {word.partition("::")[0] for word in shlex.split(command)} >= tests.keys()
    assert "tests/conftest.py" in [use.path for use in report.tests]


def test_without_a_test_a_real_call_stands_in_the_entry(index_of):
    reports = index_of({"a.py": "def go(): ...\n", "b.py": "from a import go\ngo(1)\n"})
    report, facts = reports.files["a.py"], reports.facts["a.py"]
    assert section(report, facts) == []
    assert "go(1)" in plain(dict(call_rows(report, facts.symbols[0]))["Real call"])


def test_moving_lines_changes_no_ranking(kit, tmp_path):
    moved = index_tree(tmp_path, {path: f"\n\n\n{dedent(text)}" for path, text in KIT.items()})

    def ranking(report):
        return {name: (each.calls, each.tests) for name, each in report.calls.items()}, report.testing

    for path, report in kit.files.items():
        assert ranking(moved.files[path]) == ranking(report)


def test_the_entries_of_a_huge_file_share_a_budget(index_of):
    code = "".join(f"def step{number}(): ...\n" for number in range(300))
    calls = "".join(f"    a.step{number}()\n" for number in range(300))
    tests = "import a\n" + "".join(f"def test_{number}():\n{calls}" for number in range(5))
    report = index_of({"a.py": code, "test_a.py": tests}).files["a.py"]
    assert {entry.tests_on_page for entry in report.calls.values()} == {2}


def test_a_direct_call_goes_before_any_guess(index_of):
    guess = "import lens\ndef test_polish_the_lens(): 'polish lens', 'polish lens', 'polish lens'\n"
    direct = "from lens import polish as go\ndef test_1():\n    for _ in 'a':\n        if go: go()\n"
    others = "".join(f"def test_{number}(): ...\n" for number in range(2, 40))
    files = {"lens.py": "def polish(): ...\n", "test_polish_lens.py": guess, "test_a.py": direct + others}
    assert list(reasons(index_of(files), "lens.py", "polish")) == ["test_1", "test_polish_the_lens"]


def stored_calls(folder, files):
    with closing(open_tree(folder, files)) as project:
        return call_reports(project.refresh(), "a.py")


def test_stored_rankings_follow_changed_calls(tmp_path):
    def first_test(code):
        tests = "import a\ndef test_1(): a.left()\ndef test_2(): a.right()\n"
        return stored_calls(tmp_path, {"a.py": code, "test_a.py": tests})["core"].tests[0].test.symbol

    code = "def core(): ...\ndef left(): {}\ndef right(): {}\n"
    assert first_test(code.format("core()", "...")) == "test_1"
    assert first_test(code.format("...", "core()")) == "test_2"


def test_stored_calls_follow_the_order_of_the_text(tmp_path):
    def called(body):
        code = f"def left(): ...\ndef right(): ...\ndef first(): left(), right()\ndef second(): {body}\n"
        calls = stored_calls(tmp_path, {"a.py": code})["second"].calls
        return [call.target.symbol for call in calls]

    assert called("left(), right()") == ["left", "right"]
    assert called("right(), left()") == ["right", "left"]


def test_a_test_does_not_call_the_fixtures_that_it_never_names(index_of):
    code = """
        import pytest
        @pytest.fixture(autouse=True)
        def tidy(): ...
        @pytest.fixture
        def ready(): ...
        def test_it(ready): ...
        """
    reports = index_of({"test_a.py": code})
    assert [step.target.symbol for step in reports.files["test_a.py"].calls["test_it"].calls] == ["ready"]
    assert reasons(reports, "test_a.py", "tidy") == {"test_it": "is set up by tidy"}
