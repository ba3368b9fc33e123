"""The scanner finds positions by itself, for speed. libcst's position provider is the oracle."""

import libcst as cst
from hypothesis import given, settings
from hypothesis import strategies as st
from libcst.metadata import MetadataWrapper, PositionProvider

from sphinx_autokw.scan.file import scan_file

#: Each `§` is a mention of `target`. The word also stands where it is none, to mislead the search.
ATOMS = [
    "§",
    "1",
    "...",
    "()",
    "{}",
    "'target # ('",
    '"""def target():\n"""',
    "'a\\\ntarget'",
    "targeté",
]
FORMS = [
    "§({}, target={})",
    "({}  # target ) ' :\n + {})",
    "[\n{},\n\n{},\n]",
    "{{{}:  # }} ...\n {}}}",
    "({} if {} else \\\n §)",
    "({}).target[{}:]",
    "(lambda a={}: {})",
    "[{} for a in {} if §]",
    "({}, f'''target {{{{ {{§!r:>{{§}}}}\n#''', {})",
    "(not {} is not {})",
]
SIMPLE = ["{}", "a = {}", "a: § = {}", "assert {}; pass", "{}  # def target(): (", "del ({}).target"]
HEADERS = [
    "def f(a={}):",
    "@§(\n{})\n# class target:\n@§\nasync def \\\n g(\n):",
    "class C({}):  # :",
    "if {}:",
    "for a in {}:",
    "with {} as a:",
]

expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=4,
)


@st.composite
def blocks(draw, indent=""):
    text = ""
    for _ in range(draw(st.integers(1, 3))):
        text += draw(st.sampled_from(["", "\n", "# target '\n", "\f\n"]))
        if len(indent) < 3 and draw(st.booleans()):
            header = draw(st.sampled_from(HEADERS)).replace("\n", "\n" + indent)
            text += f"{indent}{header.format(draw(expressions))}\n{draw(blocks(indent + ' '))}"
        else:
            text += f"{indent}{draw(st.sampled_from(SIMPLE)).format(draw(expressions))}\n"
    return text


def module_of(block, name):
    return f"def {name}(): ...\n{block}".replace("§", name)


@settings(max_examples=80)
@given(blocks())
def test_definitions_and_mentions_are_where_libcst_puts_them(block):
    # The oracle reads a twin in which the real mentions have a name of their own, of the same length.
    places = MetadataWrapper(cst.parse_module(module_of(block, "wanted"))).resolve(PositionProvider)
    definitions = [
        (places[node.name].start.line, node.name.value.replace("wanted", "target"))
        for node in places
        if isinstance(node, (cst.ClassDef, cst.FunctionDef))
    ]
    mentions = [
        (place.start.line, place.start.column)
        for node, place in places.items()
        if isinstance(node, cst.Name) and node.value == "wanted" and place.start.line > 1
    ]

    facts = scan_file("module.py", module_of(block, "target").encode())
    ours = [(s.line, s.short_name) for s in facts.symbols if s.kind in ("class", "function", "method")]
    assert ours == sorted(definitions)
    assert sorted(
        (line, offset - facts.text.rfind("\n", 0, offset) - 1)
        for reference in facts.references
        if reference.expression == "@target"
        for offset, line in zip(reference.offsets, reference.lines, strict=True)
    ) == sorted(mentions)
