"""Concepts: what is drawn from a file, what is left out, and how little one edit moves."""

from __future__ import annotations

import random

import pytest
from helpers import index_tree
from msgspec.structs import replace

from sphinx_autokw.index.concepts import Concepts, folder_concepts
from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.facts import Facts, Term
from sphinx_autokw.reports.keywords import keywords_of
from sphinx_autokw.scan.file import scan_file
from sphinx_autokw.scan.terms import MAX_TERMS, terms_of
from sphinx_autokw.text.stems import stems_of


def concepts(files):
    found = workspace_of(files).snapshot.part(Concepts)
    return {path: found.of_file(path) for path in files}


SESSIONS = '''\
# Copyright 2020 Zebra Holdings. Licensed under the MIT licence.
"""Sign the session cookie."""


class SessionCookie:
    """Signs a session cookie.

    Args:
        secret: The key, by default None.

    Returns:
        The cookie, see https://giraffe.example/okapi.
    """

    def sign_cookies(self, secret):
        # TODO(wombat): The signed cookie expires.
        while True:
            yield secret  # noqa: walrus
'''


def scan(sources: dict[str, str]) -> dict[str, Facts]:
    return {path: scan_file(path.rpartition("/")[2], text.encode()) for path, text in sources.items()}


def forms(path: str, text: str) -> list[str]:
    return [term.form for term in concepts(scan({path: text}))[path]]


def words(path: str, text: str) -> set[str]:
    return {word for term in terms_of(scan({path: text})[path]) for word in term.form.split()}


def test_a_recurring_phrase_is_one_concept_with_its_lines() -> None:
    found = {term.form: term for term in concepts(scan({"web/state.py": SESSIONS}))["web/state.py"]}
    assert found["session cookie"].lines == (2, 5, 6)
    assert "session" not in found
    assert found["state"].lines == ()


def test_only_meaningful_words_are_kept_and_inflections_merge() -> None:
    found = words("state.py", SESSIONS) - {"cookies", "signs", "signed"}
    assert found == {"session", "cookie", "sign", "secret", "key", "expires"}
    keys = [term.key for term in terms_of(scan({"state.py": SESSIONS})["state.py"])]
    assert keys.count("sign") == keys.count("cooki") == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "x = 1  # Ledger.  # type: ignore[attr-defined]"),
        ("a.py", "x = 1  # Ledger.  # noqa: E501 pylint: disable=line-too-long"),
        ("a.py", "# Ledger.\n# fmt: off\nx = 1  # pragma: no cover\ny = 2  # nosec hardcoded"),
        ("a.ts", "// Ledger.\n// eslint-disable-next-line no-console\n// @ts-expect-error wrong overload\n"),
        ("a.cc", "#pragma once\n// Ledger.  NOLINT(readability-braces)\n/* clang-format off */\n"),
        ("a.go", "//go:build linux\n\n// Ledger. //nolint:errcheck\npackage a\n"),
        ("a.rs", "#![allow(clippy::needless_borrow)]\n// Ledger.\n"),
    ],
)
def test_orders_to_tools_give_no_words(name: str, text: str) -> None:
    assert words(name, text) == {"ledger"}


def test_fragments_are_no_terms() -> None:
    text = '''"""Parses invoices, a non-blocking reader written in JavaScript.

    More in docs/topics/ledger.rst
    """
    '''
    code = "def __getattr__(ctx):\n    respcls = ctx.msg\n    return respcls\n"
    found = {term.form for term in terms_of(scan({"a.py": text.rstrip(" ") + code})["a.py"])}
    assert found == {"parses", "invoices", "blocking", "reader", "blocking reader", "written", "javascript"}


def test_each_line_holds_its_term() -> None:
    lines = SESSIONS.split("\n")
    for term in terms_of(scan({"state.py": SESSIONS})["state.py"]):
        assert term.lines
        assert all(set(term.key.split()) <= set(stems_of(lines[line - 1])) for line in term.lines)


def test_the_files_name_stays_a_concept_of_its_own() -> None:
    text = "def greedy_knapsack(): ...\ndef greedy_knapsack_order(): ...\n"
    assert {"knapsack", "greedy knapsack"} <= set(forms("solvers/knapsack.py", text)[:3])


def test_an_acronym_lends_its_weight_to_its_words() -> None:
    uses = "".join(f"def fwb_{name}(): ...\n" for name in ("touch", "evict", "resize", "drain"))
    found = forms("a.py", f"x = 1\n# Bounded memory.\n# Keeps a fast write buffer (FWB).\n{uses}")
    assert "write buffer" in found[:3]


def test_a_keyword_of_one_language_is_a_subject_in_another() -> None:
    assert "template" in words("a.py", "def render_template(): ...\n")
    assert words("a.h", "// A template.\ntemplate <class T> T clamp(T);\n") == {"clamp"}


def test_a_name_run_together_yields_to_its_words() -> None:
    found = forms("uploadedfile.py", "class UploadedFile: ...\n")
    assert found == ["uploaded file"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("HTTPResponseCache", {"http", "response", "cache"}),
        ("SQLite", {"sqlite"}),
        ("IsStale", {"stale"}),
        ("parseURLs", {"parse", "urls"}),
        ("sha256_digest", {"sha256", "digest"}),
        ("backward_hook", {"backward", "hook"}),
    ],
)
def test_identifiers_split_into_words(name: str, expected: set[str]) -> None:
    assert words("a.py", f"class {name}: ...\n") == expected


@pytest.mark.parametrize(
    ("comment", "kept", "left_out"),
    [
        (
            "Berechnet die Steuer für eine Rechnung und prüft das Datum der Rechnungen",
            "steuer",
            "für und der",
        ),
        ("Calcule la facture pour les clients avec une remise", "facture", "pour les avec une"),
        ("Вычисляет налог для каждого счёта, если это нужно", "налог", "для если это"),
        ("计算订单的税率", "订单", "的"),
        ("セッションの暗号を検証する", "セッション", "の する"),
        ("यह पुस्तक की सूची है", "पुस्तक", "यह की है"),
    ],
)
def test_other_languages(comment: str, kept: str, left_out: str) -> None:
    found = words("a.py", f"# {comment}\n")
    assert kept in found
    assert found.isdisjoint(left_out.split())


def test_a_document_is_read_without_its_code_and_its_licence() -> None:
    text = "# Deploying\n\nRun behind a proxy.\n\n```\nzebra\n```\n\nCopyright Okapi.\n\nRestart the proxy.\n"
    terms = {term.form: term.lines for term in terms_of(scan({"a.md": text})["a.md"])}
    assert terms["proxy"] == (3, 11)
    assert terms.keys().isdisjoint({"zebra", "okapi"})


def test_code_is_read_without_its_keywords() -> None:
    text = "package ledger\n\nfunc Settle(invoice Invoice) {\n\tdefer invoice.Archive()\n\tselect {}\n}\n"
    assert words("a.go", text) == {"settle", "invoice", "archive"}


def test_machine_made_files_and_licences_have_none() -> None:
    facts = scan({"state.py": SESSIONS})["state.py"]
    made = replace(facts, machine_made="generated")
    assert terms_of(made) == ()
    assert concepts({"state.py": made}) == {"state.py": ()}
    assert forms("LICENSE.txt", "Do anything with this software.\n") == []
    assert forms("license.py", "def check_seats(): ...\n") != []


def test_a_word_that_every_file_has_comes_after_a_rare_one() -> None:
    files = scan({f"m{number}.py": "def tensor(): ...\n" for number in range(400)})
    files |= scan({"m.py": "def tensor(): ...\ndef quaternion(): ...\n"})
    assert [term.form for term in concepts(files)["m.py"]] == ["quaternion", "tensor"]


def test_counts_are_bounded() -> None:
    names = [f"word{a}{b}x" for a in "bcdfghjk" for b in "bcdfghjklmnp"]
    files = scan({"a.py": "".join(f"def {name}(): ...\n" for name in names)})
    assert len(terms_of(files["a.py"])) == MAX_TERMS
    assert len(concepts(files)["a.py"]) == 10


def test_no_count_is_a_cliff(monkeypatch) -> None:
    """However many files hold a word, one more changes hardly any of them."""
    common = Term("tensor", "tensor", 2.0, (1,))
    monkeypatch.setattr(
        "sphinx_autokw.index.concepts.terms_of", lambda facts: (common, Term(facts.text, "own", 1.9, (2,)))
    )
    files: dict[str, Facts] = {}
    before: dict[str, tuple[Term, ...]] = {}
    for number in range(150):
        files[f"m{number}.py"] = Facts(text=f"own{number}")
        after = concepts(files)
        assert sum(after[path] != before[path] for path in before) <= 3
        before = after
    assert sum(found[0].form == "own" for found in before.values()) > 100


def test_the_order_of_files_does_not_matter() -> None:
    files = list(scan({f"m{n}.py": SESSIONS[: 100 + 10 * n] for n in range(20)}).items())
    expected = concepts(dict(files))
    random.Random(1).shuffle(files)
    assert concepts(dict(files)) == expected


def test_a_name_imported_from_outside_is_a_keyword(tmp_path) -> None:
    files = {"a.py": "from scipy.optimize import Bounds\nfrom b import own\n", "b.py": "own = 1\n"}
    index = index_tree(tmp_path, files).index
    found = keywords_of(index.facts["a.py"], index.links["a.py"], ())
    assert [keyword.term for keyword in found] == ["scipy.optimize", "Bounds", "b"]


def test_a_folder_is_about_what_its_files_share() -> None:
    def terms(*names: str) -> tuple[Term, ...]:
        return tuple(Term(name, name, 1, ()) for name in names)

    members = [terms("redis", "cache"), terms("memcached", "cache"), terms("cache", "cache key")]
    assert folder_concepts((each, 1) for each in members) == ("cache", "memcached", "redis", "cache key")
    assert folder_concepts([]) == ()
