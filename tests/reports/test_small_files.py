"""What is said of data, scripts, routers and code that is too small to have main steps."""

import pytest
from helpers import index_tree

from sphinx_autokw.languages.project_name import project_name
from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.folder import metadata, overview
from sphinx_autokw.render.front import front_sections

CATALOGUE = 'msgid ""\nmsgstr ""\n"Language: da\\n"\n\nmsgid "Pay"\nmsgstr "Betal"\n\nmsgid "Go"\nmsgstr ""\n'
INN = {
    "inn/__init__.py": "",
    "inn/views.py": '"""Views."""\nimport os\ndef home():\n'
    '    return open("pages/hall.html"), ".gitignore", os.getenv("BELL")\n',
    "inn/pages/hall.html": "<p>",
    "inn/pages/yard.html": "<img src='bell.png'>",
    "inn/bell.png": b"\x89PNG\0",
    "README.md": "Write your own `yard.html`.\n",
    **{f"inn/steps/{number}.py": "def upgrade(): ...\n" for number in range(3)},
    "inn/rooms.py": "class Room:\n    @property\n    def beds(self): ...\n",
    "inn/suites.py": "from .rooms import Room\nclass Suite(Room):\n    @property\n    def beds(self): ...\n",
    "inn/version.py": "from importlib import metadata\n__version__ = metadata.version('inn')\n",
    "inn/da/inn.po": CATALOGUE,
    "web/Key.tsx": "export const Key = () => <div><input /></div>\n",
    "web/wait.ts": "export function wait() { return setTimeout(() => 1, 9) }\n",
    "web/index.ts": "export * from './wait'\n",
    "web/routes.js": "const express = require('express')\nconst { pay } = require('./till')\n"
    "const app = express()\napp.post('/pay', pay)\n",
    "web/till.js": "const { wait } = require('./wait')\nconst safe = (run) => run\n"
    "const pay = safe(() => wait())\nmodule.exports = { pay }\n",
    "vite.config.ts": "export default {}\n",
    "docs/conf.py": "project = 'inn'\nextensions = []\n",
    "ship.sh": "#!/bin/sh\n# Exit in case of error\nset -e\necho pytest\n"
    "git push x && mysql hunter2\ncat <<E\nrsync\nE\n",
    ".gitignore": "*.pyc\n",
    "uv.lock": "a = 1\n" * 500,
    "art.psd": "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 4096\n",
    "tests/test_views.py": "from inn.views import home\ndef test_home():\n    home('tests/empty-inn')\n",
    "tests/empty-inn/a.txt": "a",
    "tests/empty-inn/b.txt": "b",
}


@pytest.fixture(scope="module")
def inn(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("inn"), INN)


@pytest.mark.parametrize(
    ("path", "summary"),
    [
        ("inn/views.py", "Defines home. It calls os.getenv."),
        ("inn/pages/hall.html", "Named in views.py, for instance."),
        ("inn/pages/yard.html", ""),
        (".gitignore", "It leaves out *.pyc."),
        ("inn/rooms.py", "Defines Room. It has beds."),
        ("inn/suites.py", "Defines Suite, a kind of Room. It overrides beds."),
        ("inn/version.py", "Its code calls metadata.version."),
        ("inn/da/inn.po", "Translates 1 of 2 messages into da."),
        ("web/Key.tsx", "Defines Key. It renders <input>."),
        ("web/wait.ts", "Defines wait. It calls setTimeout."),
        ("web/index.ts", "Re-exports wait.ts."),
        ("web/routes.js", "Declares POST /pay."),
        ("vite.config.ts", "Settings for vite."),
        ("docs/conf.py", "The Sphinx settings of this folder's documents."),
        ("ship.sh", "Its commands include git push and mysql."),
        ("art.psd", "A pointer to a file of 4,096 bytes in Git LFS."),
    ],
)
def test_a_file_without_a_docstring_or_main_steps_says_what_can_be_seen(inn, path, summary):
    assert plain(inn.files[path].summary) == summary


@pytest.mark.parametrize(
    ("folder", "summary", "is_on_its_page"),
    [
        ("tests/empty-inn", "Holds a.txt and b.txt. Named in test_views.py, for instance.", True),
        ("tests", "Holds at least 1 test, of views.py.", True),
        ("inn/pages", "Holds hall.html and yard.html.", False),
        ("inn/da", "inn.po: Translates 1 of 2 messages into da.", False),
    ],
)
def test_a_folder_without_library_code_does_not_repeat_its_listing(inn, folder, summary, is_on_its_page):
    report = inn.folders[folder]
    assert plain(report.summary) == summary
    assert (summary in plain(overview(report)), metadata(report)) == (is_on_its_page, [])


def test_a_binary_files_row_says_which_template_names_it(inn):
    summaries = {item.path: plain(item.summary) for item in inn.folders["inn"].items}
    assert summaries["inn/bell.png"] == "An image. Named in yard.html, for instance."
    assert (
        summaries["inn/steps"]
        == "At least 3 of its files each define their own upgrade, such as 0.py and 1.py."
    )


def test_a_handler_that_is_a_wrapped_function_has_a_flow(inn):
    (started,) = inn.files["web/till.js"].explanation.started.flows
    assert started.starts[0].label == "POST /pay"
    assert "wait" in {each.symbol for step in started.flow.steps for each in (step.target, *step.helpers)}


def test_the_front_page_weighs_languages_by_their_code_and_shows_what_an_inventory_holds(inn):
    sections = {name: plain(blocks) for name, _, blocks in front_sections(inn.pages["index"])}
    assert (
        "code mainly in Python" in sections["metadata"]
        and "TOML" not in sections["metadata"] + sections["languages"]
    )
    assert "Environment variables at least 1: BELL" in sections["inventories"]


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"pyproject.toml": '[project]\nname = "inn"\n', "package.json": '{"name": "assets"}'}, "inn"),
        ({"pyproject.toml": '\ufeff[tool.poetry]\r\nname = "inn"\r\n'}, "inn"),
        ({"pyproject.toml": "[broken", "package.json": '{"name": "@a/inn"}'}, "@a/inn"),
        ({"go.mod": "module example.org/a/inn/v8\n"}, "inn"),
        ({"Cargo.toml": "[workspace]\n", "package.json": '{"name": "<b>"}'}, "latest"),
    ],
)
def test_a_project_is_called_what_its_manifest_says(tmp_path, files, name):
    (tmp_path / "latest").mkdir()
    for file, text in files.items():
        (tmp_path / "latest" / file).write_bytes(text.encode())
    assert project_name(tmp_path / "latest") == name
