"""The `sphinx-autokw` command: a site for a repository that has no docs project."""

from __future__ import annotations

import errno
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.application import Sphinx
from sphinx.cmd.build import jobs_argument
from sphinx.errors import ConfigError, ExtensionError, SphinxError
from sphinx.util.console import color_terminal, nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ..config import from_command_line, load_settings, merge_definitions, root_named_in
from ..languages.project_name import project_name
from ..reports.addresses import FRONT
from ..settings import PREFIX, UserError
from ..sphinxext.site import CACHE_SETTING
from ..store.location import user_cache_folder
from .conf_files import patterns_of_conf_files
from .output import finish_site, foreign_file, remove_leftovers, work_folder
from .terminal import print_any_character

_CANNOT_WRITE = (
    "ENOSPC",
    "EDQUOT",
    "EFBIG",
    "EACCES",
    "EPERM",
    "EROFS",
    "ENOTDIR",
    "EISDIR",
    "EEXIST",
    "EIO",
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    print_any_character()
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.root and not options.root.is_dir():
        parser.error(f"{options.root} is not a folder.")
    for definition in options.define:
        if "=" not in definition:
            parser.error(f"-D {definition}: expected name=value.")
    try:
        root, settings = _settings(options)
    except UserError as error:
        print(f"sphinx-autokw: error: {error}", file=sys.stderr)
        return 2
    out = options.out.resolve()
    if root.is_relative_to(out):
        parser.error(f"{options.out} holds the tree to map. Give -o a folder of its own.")
    if out.exists() and not out.is_dir():
        parser.error(f"cannot write to {options.out}: it is not a folder.")
    front = settings["root_doc"]
    url = _front_url(options.builder, front, settings)
    foreign = foreign_file(out, options.builder, front.partition("/")[0], bool(url))
    if foreign:
        parser.error(
            f"{foreign} would be overwritten, and sphinx-autokw did not write it. Give -o another folder."
        )
    try:
        remove_leftovers(out)
        status = _build_with_cache(root, out, settings, options)
        if url and (out / url).exists():
            finish_site(out, url)
            if not options.quiet and not status:
                print(f"Open {options.out / 'index.html'}")
    except (SphinxError, OSError) as error:
        print(f"sphinx-autokw: error: {_explanation(error, options.out)}", file=sys.stderr)
        return 2
    return status


def _front_url(builder: str, front: str, settings: dict[str, Any]) -> str:
    """Empty unless the builder makes a web site."""
    if builder == "dirhtml":
        return front.removesuffix(FRONT)
    if builder in ("html", "singlehtml"):
        return f"{front}{settings.get('html_file_suffix', '.html')}"
    return ""


def _explanation(error: SphinxError | OSError, out: Path) -> str:
    """One line for a user's mistake or a full disk. A fault in an extension keeps its traceback."""
    cause = _system_error(error)
    if cause and not isinstance(error, ConfigError):
        return f"cannot write to {cause.filename or out}: {cause.strerror}."
    if isinstance(error, OSError) or (isinstance(error, ExtensionError) and error.modname):
        raise error
    return str(error)


def _system_error(error: BaseException | None) -> OSError | None:
    """The failure of the file system that an error stands for, if it does."""
    while error:
        if isinstance(error, OSError) and errno.errorcode.get(error.errno or 0) in _CANNOT_WRITE:
            return error
        error = error.__cause__ or error.__context__
    return None


def _build_with_cache(root: Path, out: Path, settings: dict[str, Any], options: Namespace) -> int:
    """A cache that cannot be written, or that fills up, costs only speed."""
    cache = user_cache_folder(root)
    settings = settings | {CACHE_SETTING: "1"}
    try:
        work = work_folder(cache, out)
        if work:
            return _build(work, out, settings, options)
    except (SphinxError, OSError) as error:
        cause = _system_error(error)
        # A write to an open file fails without naming it.
        if not cause or (cause.filename and Path(str(cause.filename)).is_relative_to(out)):
            raise
    with TemporaryDirectory(prefix="sphinx-autokw-") as folder:
        return _build(Path(folder).resolve(), out, settings, options)


def _build(work: Path, out: Path, settings: dict[str, Any], options: Namespace) -> int:
    if not color_terminal():
        nocolor()
    (work / "source").mkdir(exist_ok=True)
    with patch_docutils(), docutils_namespace():
        app = Sphinx(
            *(work / "source", None, out, work / "doctrees", options.builder, dict(settings)),
            status=None if options.quiet else sys.stdout,
            warning=sys.stderr,
            warningiserror=options.strict,
            parallel=options.jobs,
        )
        app.build()
        return app.statuscode


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="sphinx-autokw", description="Build a map of a repository.")
    add = parser.add_argument
    add("root", nargs="?", type=Path, metavar="ROOT", help="the tree to map (default: .)")
    add("-o", dest="out", default="autokw-site", type=Path, help="where to write (default: %(default)s)")
    add("-b", dest="builder", default="html", help="html, autokw-markdown, autokw-json or any other builder")
    add("-j", dest="jobs", default="auto", type=jobs_argument, metavar="N", help="processes (default: cores)")
    add("--theme", metavar="NAME", help="a Sphinx theme (default: autokw)")
    add("-D", dest="define", action="append", default=[], metavar="name=value", help="a conf.py setting")
    add("-q", dest="quiet", action="store_true", help="print only warnings")
    add("-W", dest="strict", action="store_true", help="fail on a warning")
    return parser


def _default_theme(given: dict[str, str]) -> str:
    """Ours has no options of its own, so options without a theme are meant for Sphinx's default."""
    if any(name.startswith("html_theme_options.") for name in given):
        return "alabaster"
    return "autokw"


def _settings(options: Namespace) -> tuple[Path, dict[str, Any]]:
    """The root, and the values that stand for a `conf.py`."""
    given = merge_definitions(options.define)
    folder = (options.root or root_named_in(Path.cwd())).resolve()
    ours: dict[str, Any] = {
        name.removeprefix(PREFIX): from_command_line(name, text)
        for name, text in given.items()
        if name.startswith(PREFIX)
    }
    # The extension checks them again, and gives the warnings.
    checked = load_settings([{"root": folder}, ours], folder, lambda message: None)
    root, patterns = checked.root, patterns_of_conf_files(checked.root)
    patterns["exclude"] = [*patterns.get("exclude", ()), *ours.get("exclude", ())]
    if "include" in ours:
        patterns["include"] = ours["include"]
    settings = {
        "project": (name := project_name(root)),
        "html_title": given.get("project", name),
        "html_theme": options.theme or _default_theme(given),
        "html_show_copyright": "0",
        "html_use_index": "0",
        "suppress_warnings": "epub.unknown_project_files",
        f"{PREFIX}book": "1",
    }
    if given.get("html_theme", settings["html_theme"]) == "alabaster":
        settings |= {"html_theme_options.page_width": "1200px", "html_theme_options.body_max_width": "none"}
    if options.builder == "epub":
        settings |= {"version": "1", "copyright": "its authors"}
    if options.builder == "latex":
        # Each file is a chapter. The default headings shout its path, and cannot spell a number past 99.
        settings |= {"latex_elements.fncychap": "", "latex_elements.extraclassoptions": "oneside"}
        settings["latex_elements.preamble"] = r"\AtBeginDocument{\raggedright}"
    extensions = ",".join(filter(None, ("sphinx_autokw", given.get("extensions"))))
    fixed = {"extensions": extensions, "root_doc": f"{checked.output}/{FRONT}", f"{PREFIX}root": str(root)}
    return root, {**settings, **given, **{PREFIX + key: value for key, value in patterns.items()}, **fixed}
