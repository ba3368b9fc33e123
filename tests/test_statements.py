"""Statements that a reader of real projects found false or misleading, one test for each kind."""

from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.sections.metadata import metadata
from sphinx_autokw.render.sections.overview import overview
from sphinx_autokw.tree.secrets import is_secret


def shown(section, reports, path):
    return plain(section(reports.files[path], reports.facts[path]))


def rows(reports, inventory):
    return reports.pages[f"inventories/{inventory}"].found.rows


def test_includes_that_exclude_each_other_make_no_cycle(index_of):
    reports = index_of(
        {
            "a.h": '#pragma once\n#ifdef HEADER_ONLY\n#include "a-inl.h"\n#endif\n',
            "a-inl.h": '#pragma once\n#ifndef HEADER_ONLY\n#include "a.h"\n#endif\n',
            "b.h": '#ifndef B_H\n#define B_H\n#include "c.h"\n#endif\n',
            "c.h": '#pragma once\n#include "b.h"\n',
        }
    )
    assert [[site.path for site in cycle] for cycle in reports.folders[""].cycles] == [["b.h", "c.h"]]
    assert "each imports the other" not in [plain(each.reason) for each in reports.files["a.h"].related]


def test_a_cycle_among_examples_stays_off_the_front_page(index_of):
    folders = index_of({"oven.py": "x = 1", "examples/a.py": "import b", "examples/b.py": "import a"}).folders
    assert (len(folders[""].cycles), len(folders["examples"].cycles)) == (0, 1)


def test_a_diagram_leaves_out_no_lone_neighbour(index_of):
    def drawn(count):
        files = {f"user{number}.py": "import core" for number in range(count)}
        return len(index_of(files | {"core.py": ""}).files["core.py"].standing.users)

    assert (drawn(7), drawn(8)) == (7, 6)


def test_a_file_is_used_by_those_behind_a_module_that_re_exports_it(index_of):
    reports = index_of(
        {
            "core.ts": "export function bake() {}",
            "all.ts": 'export * from "./core"',
            "shop.ts": 'import {bake} from "./all"\nbake()',
        }
    )
    assert "Defines bake. Used by shop.ts." in shown(overview, reports, "core.ts")


def test_the_tour_does_not_take_an_inner_package_for_the_way_in(index_of):
    reports = index_of(
        {
            "app/main.py": "from .parts import fit\ndef run():\n    fit()\n",
            "app/parts/__init__.py": "from .one import fit\n",
            "app/parts/one.py": "def fit():\n    return 1\n",
        }
    )
    reasons = [plain(reading.reason) for reading in reports.folders[""].key_files]
    assert len(reasons) == 2
    assert not any("come in through" in reason for reason in reasons)


def test_an_exception_raised_under_another_name_counts_for_its_class(index_of):
    reports = index_of(
        {"a.py": "class Burnt(Exception): ...", "b.py": "from a import Burnt as Black\nraise Black()"}
    )
    assert [(row.term, row.target.path, len(row.sites)) for row in rows(reports, "exceptions")] == [
        ("Burnt", "a.py", 1)
    ]


def test_a_build_option_has_its_help(index_of):
    reports = index_of({"CMakeLists.txt": 'option(GAS "Heat with gas" OFF)'})
    assert [(row.term, row.remark) for row in rows(reports, "options")] == [("GAS", "Heat with gas")]


def test_no_test_is_named_for_a_header_that_nothing_includes(index_of):
    reports = index_of(
        {
            "sink.h": "struct Sink { virtual void put() {} };",
            "tcp.h": '#include "sink.h"\nstruct Tcp : Sink { void put() override {} };',
            "tests/a.cpp": '#include "../sink.h"\nTEST(Sink, Put) { Sink sink; sink.put(); }',
        }
    )
    assert [len(reports.files[path].testing.files) for path in ("sink.h", "tcp.h")] == [1, 0]


def test_only_code_is_called_library(index_of):
    reports = index_of({"a.fish": "complete -c a", "a.py": "x = 1"})
    assert ["library" in shown(metadata, reports, path) for path in ("a.fish", "a.py")] == [False, True]


def test_the_file_of_a_coverage_services_token_is_a_secret():
    assert is_secret("", ".coveralls.yml")
