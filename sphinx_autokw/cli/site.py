"""The `sphinx-autokw` command: a site for a repository that has no docs project."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from html import escape
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.cmd.build import jobs_argument
from sphinx.errors import ExtensionError, SphinxError
from sphinx.util.console import color_terminal, nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ..reports.addresses import FRONT
from ..settings import DEFAULTS, PREFIX
from ..tree.discover import MANIFEST

#: What Sphinx writes at the top of an output folder without asking, by pattern.
_SPHINX_WRITES = (
    *("index.html", "search*", "genindex*", "objects.inv", "_static", "_sources", ".buildinfo", ".doctrees"),
    *("Makefile", "make.bat", "*.tex", "*.texi", "*.epub", "*.1"),
)
_REDIRECT = """<!DOCTYPE html>
<meta charset="utf-8">
<meta name="generator" content="sphinx-autokw">
<meta http-equiv="refresh" content="0; url={url}">
<title>Repository map</title>
<a href="{url}">Repository map</a>
"""
_SIGNATURE = b'content="sphinx-autokw"'


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    root, out = options.root.resolve(), options.out.resolve()
    if not root.is_dir():
        parser.error(f"{options.root} is not a folder.")
    if root.is_relative_to(out):
        parser.error(f"{options.out} holds the tree to map. Give -o a folder of its own.")
    if malformed := [setting for setting in options.define if "=" not in setting]:
        parser.error(f"-D {malformed[0]}: expected name=value.")
    settings = _settings(options, root)
    front = settings["root_doc"]
    url = {"html": f"{front}.html", "dirhtml": front.removesuffix(FRONT), "singlehtml": f"{front}.html"}.get(
        options.builder
    )
    if not options.builder.startswith("autokw-") and (
        foreign := _foreign(out, front.partition("/")[0], bool(url))
    ):
        parser.error(
            f"{foreign} would be overwritten, and sphinx-autokw did not write it. Give -o another folder."
        )

    source = out / ".doctrees" / "source"
    try:
        source.mkdir(parents=True, exist_ok=True)
        (out / MANIFEST).exists() or (out / MANIFEST).write_bytes(b"{}\n")
    except OSError as error:
        parser.error(f"cannot write to {options.out}: {error.strerror}.")
    status = _build(source, out, settings, options)
    if status != 2 and url and (out / url).exists():
        (out / "index.html").write_text(_REDIRECT.format(url=escape(url)), "utf-8")
        if not options.quiet:
            print(f"Open {options.out / 'index.html'}")
    return status


def _build(source: Path, out: Path, settings: dict[str, str], options: Namespace) -> int:
    """As `sphinx-build` does, but a user's mistake gets one line and no traceback."""
    if not color_terminal():
        nocolor()
    try:
        with patch_docutils(), docutils_namespace():
            app = Sphinx(
                *(source, None, out, source.parent, options.builder, settings),
                status=None if options.quiet else sys.stdout,
                warning=sys.stderr,
                warningiserror=options.strict,
                parallel=options.jobs,
            )
            app.build()
            return app.statuscode
    except SphinxError as error:
        if isinstance(error, ExtensionError) and error.modname:
            raise
        print(f"sphinx-autokw: error: {error}", file=sys.stderr)
        return 2


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="sphinx-autokw", description="Build a map of a repository.")
    add = parser.add_argument
    add("root", nargs="?", default=Path(), type=Path, metavar="ROOT", help="the tree to map (default: .)")
    add("-o", dest="out", default="autokw-site", type=Path, help="where to write (default: %(default)s)")
    add("-b", dest="builder", default="html", help="html, autokw-markdown, autokw-json or any other builder")
    add("-j", dest="jobs", default="auto", type=jobs_argument, metavar="N", help="processes (default: cores)")
    add("--theme", default="alabaster", metavar="NAME", help="a Sphinx theme (default: %(default)s)")
    add("-D", dest="define", action="append", default=[], metavar="name=value", help="a conf.py setting")
    add("-q", dest="quiet", action="store_true", help="print only warnings")
    add("-W", dest="strict", action="store_true", help="fail on a warning")
    return parser


def _settings(options: Namespace, root: Path) -> dict[str, str]:
    given = dict(setting.split("=", 1) for setting in options.define)
    settings = {
        "project": root.name,
        "html_title": given.get("project", root.name),
        "html_theme": options.theme,
        "html_show_copyright": "0",
        "html_use_index": "0",
        "suppress_warnings": "epub.unknown_project_files",
        f"{PREFIX}root": str(root),
        f"{PREFIX}book": "1",
    }
    if given.get("html_theme", options.theme) == "alabaster":
        settings |= {"html_theme_options.page_width": "1200px", "html_theme_options.body_max_width": "none"}
    if options.builder == "epub":
        settings |= {"version": "1", "copyright": "its authors"}
    if options.builder == "latex":
        # Each file is a chapter. The default headings shout its path, and cannot spell a number past 99.
        settings |= {"latex_elements.fncychap": "", "latex_elements.extraclassoptions": "oneside"}
        settings["latex_elements.preamble"] = r"\AtBeginDocument{\raggedright}"
    output = given.get(f"{PREFIX}output", DEFAULTS["output"]).rstrip("/")
    extensions = ",".join(filter(None, ("sphinx_autokw", given.get("extensions"))))
    return settings | given | {"extensions": extensions, "root_doc": f"{output}/{FRONT}"}


def _foreign(out: Path, pages: str, has_redirect: bool) -> Path | None:
    """Something in the output folder that is not ours, and that the build would write over."""
    index = out / "index.html"
    if has_redirect and index.is_file() and index.stat().st_size and _SIGNATURE not in index.read_bytes():
        return index
    if (out / MANIFEST).exists():
        return None
    return next((file for pattern in (*_SPHINX_WRITES, pages) for file in out.glob(pattern)), None)
