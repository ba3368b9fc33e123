"""Links do not depend on the order of asking, and webs of `import *` stay cheap."""

import sys

from hypothesis import given, settings
from hypothesis import strategies as st
from python_trees import scanned

from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.links import Target

MODULES = ["m0", "m1", "m2", "m3"]
NAMES = st.sampled_from("ABC")
FORMS = [
    "from {m} import {x}",
    "from {m} import {x} as {y}",
    "from {m} import *",
    "{x} = {y}",
    "{x} = {m}.{y}",
    "{x} = {m}.{y}().link",
    "def {x}(): return {m}.{y}()",
    "class {x}:\n    def go(self): return {m}.{y}()",
    "class {x}({m}.{y}):\n    link = {m}.{y}().go()",
    "class {x}({m}.{x}, {m}.{y}):\n    def go(self): return self.link",
]
STATEMENTS = st.builds(
    lambda form, **parts: form.format(**parts),
    st.sampled_from(FORMS),
    m=st.sampled_from(MODULES),
    x=NAMES,
    y=NAMES,
)
USES = "\n".join(f"{name}().go().link.go(), {name}.link" for name in "ABC")


@settings(max_examples=80)
@given(
    st.lists(st.lists(STATEMENTS, min_size=2, max_size=5), min_size=4, max_size=4), st.permutations(MODULES)
)
def test_any_order_gives_the_links_that_a_file_gets_alone(bodies, order):
    texts = ("\n".join(["import m0, m1, m2, m3", *body, USES]) for body in bodies)
    files = scanned({f"{module}.py": text for module, text in zip(MODULES, texts, strict=True)})
    shared = workspace_of(files).linker("python")
    for path in (f"{module}.py" for module in order):
        assert shared.link(path) == workspace_of(files).linker("python").link(path)


def link_package(count, statement):
    """The links of a package that takes all from its modules, and the calls that linking made."""
    texts = {"pkg/__init__.py": "\n".join(f"from .m{number} import *" for number in range(count))}
    for number in range(count):
        used = f"f{(number + 1) % count}"
        texts[f"pkg/m{number}.py"] = f"{statement.format(used)}\ndef f{number}(): return {used}(len([]))"
    files, events = scanned(texts), []
    linker = workspace_of(files).linker("python")
    sys.setprofile(lambda frame, event, argument: events.append(event))
    try:
        links = {path: linker.link(path) for path in files}
    finally:
        sys.setprofile(None)
    return links, len(events)


def test_star_imports_in_a_circle_cost_about_what_named_imports_cost():
    links, with_stars = link_package(200, "from pkg import *")
    assert Target("pkg/m8.py", "f8") in links["pkg/m7.py"].references
    assert with_stars < 1.5 * link_package(200, "from pkg import {}")[1]
