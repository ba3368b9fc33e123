"""How pages, `show`, `impact` and paths tell of the calls that are not sure, and of notebooks' code."""

import json

import pytest
from helpers import open_tree

from sphinx_autokw.model.links import Target
from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.entry_text import entry_text
from sphinx_autokw.render.impact import impact_text
from sphinx_autokw.render.sections.calls import call_rows
from sphinx_autokw.reports.call_paths import find_path
from sphinx_autokw.reports.pages import Reports
from sphinx_autokw.text.shell import Prompt

CELLS = [
    ("markdown", "# Study\nSee [the jobs](jobs.py)."),
    ("code", "%matplotlib inline\nfrom robot import main\nfiles = !ls\nif files:\n    !echo 1"),
    ("code", "%%bash\nmain()"),
    ("code", "this is no Python"),
    ("markdown", "## Results"),
    ("code", "def study():\n    main()\n%time study()"),
]
FILES = {
    "robot.py": """
        class Robot:
            def obey(self, verb):
                getattr(self, f"do_{verb}")()
            def anything(self, name):
                getattr(self, name)()
            def do_walk(self): ...
            def rest(self): ...
        def main():
            Robot().obey("walk")
        def service(thing):
            thing.rest()
        def garage():
            service(0)
    """,
    "jobs.py": """
        import threading
        def retry(action):
            action()
        def wash(): ...
        def dry(): ...
        def washing():
            retry(wash)
        def drying():
            retry(dry)
        class Worker(threading.Thread):
            def run(self): ...
            def spare(self): ...
        def start():
            Worker().start()
    """,
    "jobs.pyi": "def wash() -> None: ...\n",
    "study.ipynb": json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in CELLS]}),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return open_tree(tmp_path_factory.mktemp("indirect"), FILES)


def review(project, path, name):
    return project.impact([f"{path}::{name}"])


def affected(project, path, name):
    return {row.target.symbol: row.reason for row in review(project, path, name).impact.affected}


def shown(project, subject):
    return entry_text(project.show(subject), None)


def rows(project, path, name):
    index = project.refresh()
    found = call_rows(Reports(index).files[path], index.calls.symbol(Target(path, name)))
    return {label: plain(blocks) for label, blocks in found if blocks}


def test_a_dispatch_spreads_and_is_no_use(project):
    reasons = affected(project, "robot.py", "Robot.do_walk")
    assert reasons["Robot.obey"] == "may dispatch to Robot.do_walk"
    assert {"main", "study"} < reasons.keys()
    entry = project.show("Robot.do_walk")
    assert not entry.used_by
    assert "May be called by (1):\n  robot.py:3  Robot.obey  chosen at run time" in shown(
        project, "Robot.do_walk"
    )
    assert "No use was found" not in shown(project, "Robot.do_walk")
    assert [(call.name, call.how) for call in project.show("Robot.obey").calls] == [
        ("Robot.do_walk", "may_dispatch_to")
    ]
    assert rows(project, "robot.py", "Robot.obey")["May call"] == "Robot.do_walk (chosen at run time) line 3"


def test_a_callback_does_not_touch_the_other_callers_of_its_receiver(project):
    assert affected(project, "jobs.py", "wash").keys() - {"wash"} == {"washing", "retry"}


def test_a_guess_is_a_place_where_the_trail_is_lost_and_affects_nothing(project):
    impact = review(project, "robot.py", "Robot.rest").impact
    assert not impact.affected
    assert (impact.lost[0].owner, impact.lost[0].reason) == (
        "service",
        "calls rest on an object of unknown type",
    )
    assert "robot.py:11  service  a guess from the name" in shown(project, "Robot.rest")


def test_a_lost_trail_is_shown_and_counted(project):
    reason = "runs code that is only known at run time"
    assert f"The trail is lost (1):\n  robot.py:5  {reason}" in shown(project, "Robot.anything")
    assert rows(project, "robot.py", "Robot.anything")["Trail lost"] == f"line 5 {reason}"
    assert "The trail is lost at 2 calls" in impact_text(review(project, "robot.py", "Robot.rest"), Prompt())
    way = find_path(project.refresh(), Target("robot.py", "Robot.anything"), Target("robot.py", "main"))
    assert (way.steps, way.lost[0].reason) == ((), reason)


def test_a_path_leads_through_a_dispatch(project):
    way = find_path(project.refresh(), Target("robot.py", "main"), Target("robot.py", "Robot.do_walk"))
    assert [step.name for step in way.steps] == ["main", "Robot.obey", "Robot.do_walk"]
    assert way.steps[-1].reason == "may be dispatched to by Robot.obey"


def test_an_outside_base_calls_what_overrides_its_method(project):
    assert "threading.Thread" in project.show("Worker.run").called_from_outside
    assert rows(project, "jobs.py", "Worker.run")["Overrides a method of"] == "threading.Thread"
    assert "Overrides a method of" not in rows(project, "jobs.py", "Worker.spare")
    assert "guess" in project.show("Worker.spare").called_from_outside
    assert list(affected(project, "jobs.py", "Worker.run")) == ["start"]


def test_a_stub_shares_the_users_of_what_it_declares(project):
    declared, defined = project.show("jobs.pyi::wash"), project.show("jobs.py::wash")
    assert [use.owner for use in declared.used_by] == [use.owner for use in defined.used_by] == ["washing"]
    assert [each.path for each in defined.declared_by] == ["jobs.pyi"]


def test_a_notebook_is_python_and_its_links_are_no_imports(project):
    index = project.refresh()
    facts = index.facts["study.ipynb"]
    lines = facts.text.split("\n")
    uses = [use for use in project.show("robot.py::main").used_by if use.path == "study.ipynb"]
    assert [(lines[use.line - 1], use.owner) for use in uses] == [
        ("from robot import main", None),
        ("    main()", "study"),
    ]
    assert [lines[use.line - 1] for use in project.show("study.ipynb::study").used_by] == ["%time study()"]
    assert lines[facts.gap.line - 1] == "this is no Python"
    assert [each.document for path in ("robot.py", "jobs.py") for each in index.views.importers(path)] == [
        False,
        True,
    ]
