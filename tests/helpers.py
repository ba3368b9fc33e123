"""Real trees and real Sphinx builds for the tests."""

import json
import os
import re
import shutil
import subprocess
from io import StringIO
from textwrap import dedent

from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.util.console import strip_escape_sequences
from sphinx.util.docutils import docutils_namespace, patch_docutils

from sphinx_autokw import project as opened
from sphinx_autokw.reports.pages import Reports
from sphinx_autokw.settings import Settings

#: Lines that make a function long enough to count as a step of the work.
WORK = "".join(f"\n    step_{number} = {number}" for number in range(14))


def write(root, files):
    """Text is dedented, and bytes are written as they are."""
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else dedent(content).removeprefix("\n").encode()
        (root / name).write_bytes(data)


def open_tree(folder, files, **settings):
    """Writes a tree, and opens it as a project that scans in this process."""
    write(folder / "tree", files)
    return opened.Project(Settings(folder / "tree", **settings), folder / "cache", jobs=0)


def index_tree(folder, files, **settings):
    """The reports of a tree. They have its `index`."""
    return Reports(open_tree(folder, files, **settings).refresh())


class Project:
    """A repository with a docs project in `docs/`. Builds go beside it."""

    def __init__(self, root):
        self.root, self.docs, self.builds = root, root / "docs", root.parent / "builds"
        self.write({"pyproject.toml": "", "docs/index.rst": "Home\n====\n"})
        self.configure()

    def write(self, files):
        write(self.root, files)
        return self

    def configure(self, extensions=(), **settings):
        # Themes append to Sphinx's default `templates_path`, which all builds in a process share.
        settings = {"project": "Shop", "version": "1", "copyright": "Shop", "templates_path": [], **settings}
        settings["extensions"] = [*extensions, "sphinx_autokw"]
        self.write({"docs/conf.py": "".join(f"{name} = {value!r}\n" for name, value in settings.items())})
        return self

    def build(self, builder="html", *, name="kept", jobs=1, warns=False, conf=None, **overrides):
        """Builds with one `name` share their doctrees. A warning fails, unless it `warns`."""
        build = Build(self.builds / name / builder)
        status, warnings = StringIO(), StringIO()
        with patch_docutils(self.docs), docutils_namespace():
            folders = self.docs, conf or self.docs, build.out, self.builds / name / "doctrees"
            app = Sphinx(*folders, builder, overrides, status, warnings, parallel=jobs, verbosity=1)
            app.connect("doctree-resolved", lambda app, tree, docname: build.written.add(docname))
            app.build()
        build.log, build.warnings = status.getvalue(), strip_escape_sequences(warnings.getvalue())
        assert warns or not build.warnings, build.warnings
        return build

    def build_clean(self, builder="html", **options):
        shutil.rmtree(self.builds / "clean", ignore_errors=True)
        return self.build(builder, name="clean", **options)

    def records(self):
        lines = (self.build("autokw-json").out / "files.jsonl").read_text("utf-8").splitlines()
        return {record["path"]: record for record in map(json.loads, lines)}


class Build:
    def __init__(self, out):
        self.out, self.written, self.log, self.warnings = out, set(), "", ""

    @property
    def scanned(self):
        return re.findall(r"autokw: scanning files.*?%\] (.*)", strip_escape_sequences(self.log))

    def page(self, docname):
        return BeautifulSoup((self.out / f"{docname}.html").read_bytes(), "html.parser")

    def file_page(self, path):
        return self.page(f"autokw/files/{path}")

    def contents(self):
        files = (file for file in self.out.rglob("*") if file.is_file())
        return {file.relative_to(self.out).as_posix(): file.read_bytes() for file in files}


def differing(one, other):
    """The files that two builds do not share byte for byte."""
    ours, theirs = one.contents(), other.contents()
    return sorted(
        name for name in {*ours, *theirs} - {".buildinfo.bak"} if ours.get(name) != theirs.get(name)
    )


def text_of(element):
    return " ".join(element.get_text().split())


def links_of(element):
    """By text: the address of the first link that has it."""
    links = {}
    for link in element.select("a[href]"):
        links.setdefault(text_of(link), link["href"])
    return links


SHOP = {
    "README.md": "# Shop\n\nSells things from a cart. See [the cart](shop/cart.py).\n",
    "shop/__init__.py": '"""The shop."""\nfrom .cart import Cart\n',
    "shop/cart.py": '''
        """Holds what a customer will buy."""
        import os

        from .prices import price_of


        class Cart:
            """A basket of items.

            Args:
                items: What is in it.
            """

            def total(self, items):
                # TODO: add tax
                if os.environ.get("SHOP_FREE"):
                    return 0
                return sum(price_of(item) for item in items)
        ''',
    "shop/prices.py": """
        import json


        def price_of(item):
            return len(item)


        def unused():
            return json.dumps(1)
        """,
    "tests/test_cart.py": """
        from shop import Cart


        def test_total():
            assert Cart().total([]) == 0
        """,
}


def git(root, *arguments, day="2024-06-01"):
    """Runs git as a made-up author, on a fixed day, whatever the user's own configuration says."""
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    for role in ("AUTHOR", "COMMITTER"):
        environment[f"GIT_{role}_NAME"], environment[f"GIT_{role}_EMAIL"] = "Author", "author@example.org"
        environment[f"GIT_{role}_DATE"] = f"{day}T12:00:00Z"
    command = ["git", "-C", root, *arguments]
    return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout


def commit(root, files=None, day="2024-06-01"):
    """Writes some files and commits the whole tree, making it a repository if it is none."""
    write(root, files or {})
    if not (root / ".git").exists():
        git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", "Change, says author@example.org", day=day)
