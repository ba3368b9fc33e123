"""What tells one well-known file of settings from the next: its packages, jobs, hooks or base image."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import islice

from ..model.facts import Facts
from ..model.kinds import SymbolKind
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..paths import name_of, parent
from ..text.lines import Lines
from .wording import at_line, counted, first_few, listed, listed_with_rest, quoted

_NAME = r"""["']?([\w@./:+*-]{1,80})"""
_CALLED, _LICENCE, _TITLE = "It is called {}.", "It is the {}.", "Its title is {}."
_DESCRIBED, _NOTICE = "It says: {}.", "Its first notice is {}."
_BASE, _STAGES = "It builds on {}.", "Its stages start from images such as {}."
#: Their patterns find only some of the values, so the rest is not counted.
_STYLES, _SHIPS = "Its rules include {}.", "What it asks to ship includes {}."
_SECTIONS, _OPTIONS, _TABLES = "Its sections include {}.", "Its options include {}.", "Its tables include {}."
_SPONSORED, _NOTE = "They include {}.", "Its first release note: {}."
_IGNORED, _MANUAL = "It leaves out {}.", "The manual page of {}."
#: These have one value, the first that is found.
_ONE_VALUE = (_CALLED, _DESCRIBED, _LICENCE, _MANUAL, _NOTE, _NOTICE, _TITLE)
#: By the end of a path in lower case: sentences, each with a pattern for its values. None may find a secret.
_DETAILS = {
    r"package\.json|composer\.json": {_CALLED: r'^(?:  |\t|    )"name": *"([^"\n]{1,80})"'},
    r"pyproject\.toml|cargo\.toml|setup\.cfg": {
        _CALLED: rf"^\[(?:project|package|tool\.poetry)\]\n(?:[^\[\n].*\n|\n){{0,12}}?name *= *{_NAME}",
        "It is built by {}.": rf"^build-backend *= *{_NAME}",
        "It has settings for {}.": r"^\[tool[.:]([\w-]+)",
    },
    r"go\.mod": {_CALLED: r"^module +(\S{1,120})", "It requires {}.": r"^(?:\t|require )([\w./-]+) v\S+$"},
    r"[^/]*requirements[^/]*(?:/[^/]*)?\.(?:txt|in|pip)": {
        "It is compiled from {}.": r"^#.*(?:pip-compile|pip compile).* ([\w./-]+\.(?:in|toml))\b",
        # Of those that a tool has pinned, most are there only for the sake of others.
        "It requires {}.": r"^([A-Za-z][\w.-]*)(?= *[=<>~!\[;#]|$)"
        r"(?!.*(?:\n +--hash.*)*+\n +# via(?!(?:\n +#  .*)*?(?:\n +#  )? (?:-r|\S+ \()))",
        "It takes in {}.": r"^(?:-r|--requirement) *([\w./-]+)",
    },
    r"(?:[^/]*\.)?(?:docker|container)file[^/]*": {
        _BASE: r"(?i)^FROM +(?:--\S+ +)*((?:[\w.-]+[:/][\w.:/${}-]+|scratch)(?!\S))",
        "Its entry point starts with {}.": r'^ENTRYPOINT +\[? *"?([A-Za-z./][\w./-]*)',
        "Its default command starts with {}.": r'^CMD +\[? *"?([A-Za-z./][\w./-]*)',
    },
    r"workflows/[^/]*\.ya?ml": {
        _CALLED: r"""^name: *["']?([^"'\n#$]{1,60}?)["']? *$""",
        "It uses {}.": r"""^[ -]*uses: *+["']?+(?!actions/)([\w.-]+/[\w./-]+)@""",
    },
    r"action\.ya?ml": {
        _CALLED: r"""^name: *["']?([^"'\n#$]{1,100}?)["']? *$""",
        _DESCRIBED: r"""^description: *(?:[>|]-?\n +)?["']?([A-Z][^"'\n#$]{5,150}?)\.?["']? *$""",
        "Its steps include {}.": r"""^ {0,6}- name: *["']?([^"'\n#$]{1,60}?)["']? *$""",
    },
    r"\.husky/[a-z-]+": {
        "A Git hook, which runs {}.": r"^((?:npx|npm|pnpm|yarn|bun|node)(?: [\w:./-]+){1,3}|[a-z]+-[a-z-]+$)"
    },
    r"[^/]*\.(?:adoc|asciidoc)": {_TITLE: r"^= (.{1,80})$"},
    r"[^/]*\.spec": {"How RPM builds the package {}.": r"^Name: *([\w.-]+)$"},
    r"[^/]*\.[1-8]": {
        _MANUAL: r'^\.(?:TH|Dt) +"?((?:\\?[\w-])+)',
        _DESCRIBED: r"^(?:\.Nd\s|\.SH \"?NAME\"?\n.{1,60}? \\?- )(\w[^\\\n]{3,120}?)\.?$",
    },
    r"[^/]*\.(?:diff|patch)": {"It changes {}.": r"^\+\+\+ (?:b/)?(?!/dev/null)(\S{1,120})"},
    r"issue_template/[^/]*\.ya?ml": {_CALLED: r"""^name: *["']?([^"'\n#]{1,60}?)["']? *$"""},
    r"tox\.ini": {
        "Its default environments include {}.": r"^env_?list *=\s*"
        r"((?:[\w.-]|(?:, ?|,?\n +)(?=\w)|\{[\w., -]*\}){1,90})(?![\w.{-])",
        "It has sections for {}.": r"^\[testenv:([\w.-]+)\]",
    },
    r"[^/]*\.mdx": {
        _TITLE: r"""^(?:title: *["']?|# )([^"'\n{<]{1,80})["']?$""",
        _DESCRIBED: r"""^description: *["']?([A-Z][^"'\n#$]{5,150}?)\.?["']? *$""",
        _SECTIONS: r"^##+ ([^\n{<`]{1,60})$",
    },
    r"\.git-blame-ignore-revs": {"Git's blame is to pass over {}.": r"^([\da-f]{10})"},
    r"\.?readthedocs\.ya?ml": {
        "It runs on Python {}.": r"""^ +python: *["']?(\d[\d.]*)""",
        "It names {} for its settings.": r"^ +configuration: *([\w./-]+)",
    },
    r"funding\.ya?ml": {_SPONSORED: r"""^[a-z_]+: *\[? *["']?(\w[\w./:-]{1,80})"""},
    r"\.editorconfig": {"It has rules for {}.": r"^\[(.{1,60})\]$"},
    r"make\.bat": {"Runs {} on Windows, in place of the Makefile.": r"^\s*set SPHINXBUILD=(sphinx-build)"},
    r"releasenotes/notes/[^/]*\.ya?ml": {
        _NOTE: r"^[a-z]+:[ >|\n-]*+([A-Z`](?:.|\n +(?![ -])){5,250}?)(?:\.(?=\s)|$(?!\n +[^ -]))"
    },
    r"makefile\.am": {"How Automake builds {}.": r"^\w+_(?:PROGRAMS|LTLIBRARIES) *\+?= *(\w[\w.+-]*)"},
    r"pom\.xml": {"How Maven builds {}.": r"(?s)\A(?:.*?</parent>)?+.*?<artifactId>([\w.-]+)<"},
    r"meson\.build": {
        "How Meson builds the project {}.": r"^project\(\s*'([\w.-]+)'",
        "Its targets include {}.": r"(?:executable|(?<!find_)library)\(\s*'([\w.-]+)'\s*[,)]",
    },
    r"dependabot\.ya?ml": {"It watches {}.": rf"^[ -]*package-ecosystem: *{_NAME}"},
    r"\.pre-commit-(?:config|hooks)\.ya?ml": {"Its hooks: {}.": rf"^ *- +id: *{_NAME}"},
    r"tsconfig[^/]*\.json": {
        "It targets {}.": r'^[ \t]*"target": *"(\w+)"',
        "It extends {}.": r'^[ \t]*"extends": *"([^"\n]{1,80})"',
        "It covers {}.": r'^[ \t]*"(?:include|files)": *\[\s*"([^"\n]{1,80})"\s*\]',
    },
    r"\.(?:git|docker|prettier|eslint|npm)ignore": {
        _IGNORED: r"^([^#!\s]\S{0,60})$",
        "It lets {} back in.": r"^!(\S{1,60})$",
    },
    r"\.gitattributes": {"It sets {}.": r"^([^#\s]\S{0,40} +-?[a-z][\w= -]{0,40})$"},
    r"codeowners": {"It names owners: {}.": r"^([^#\s]\S{0,60} +@[\w@/ -]{1,60})$"},
    r"manifest\.in": {_SHIPS: r"^(?:include|graft|recursive-include) +(\S{1,60})"},
    r"gemfile": {"It requires {}.": r"""^ *gem +["']([\w-]+)"""},
    r"[^/]*\.snap(?:\.\w+)?": {
        "It has the snapshots {}.": r"^exports\[`([^`\n]{1,80}?)(?: \d+)?`\]",
        "A snapshot for a test in {}.": r"\A---\nsource: (\S{1,120})",
    },
    r"setup\.cfg": {_SECTIONS: r"^\[(?!metadata|options|tool:)([\w:.-]+)\]"},
    r"\.?(?:pytest|mypy)\.ini|\.flake8|\.coveragerc": {
        _OPTIONS: r"^([\w-]+(?: *= *(?i:true|false)$|(?= *=)))"
    },
    r"\.vscode/settings\.json": {_OPTIONS: r'^(?: {2,4}|\t)"([\w.-]+)":'},
    r"\.travis\.yml": {"Its language is {}.": r"^language: *(\w+)"},
    r"makefile": {"It hands its targets to {}.": r"^SPHINXBUILD +\??= *(sphinx-build)"},
    r"mkdocs\.ya?ml": {_CALLED: r"""^site_name: *["']?([^"'\n#]{1,60}?)["']? *$"""},
    r"(?:licen[cs]e|copying)[^/]*": {
        _LICENCE: r"^[ #]*(?:The )?((?:MIT|ISC|BSD|Apache|Mozilla|GNU)[\w -]{0,40}?(?i:licen[cs]e))",
        _NOTICE: r"^ *(Copyright (?:\([cC]\) |© |(?=\d))(?!<|\[|.*Free Software).{4,70}?)(?<![,.])\.?$",
    },
    r"[^/]*\.(?:fish|zsh|ps1)|_[\w-]+": {
        "Tab completion for {}.": r"^(?:complete -c |#compdef |Register-.*-CommandName ')([\w-]+)"
    },
    r"[^/]*\.(?:service|socket|timer)": {"A systemd unit: {}.": r"^Description=(.{1,80}?)\.?$"},
    r"extensions\.json": {"It recommends {}.": r'"([\w-]+\.[\w-]+)"(?!:)'},
    r"\.(?:python|node|ruby)-version|\.nvmrc": {"It asks for version {}.": r"\A(v?\d[\w.]{0,15})$"},
    r"[^/]*schema[^/]*(?:/[^/]*)?\.json": {_TITLE: r'^(?:  |\t|    )"title": *"([^"\n]{1,80})"'},
    r"\.tx/config": {"Transifex translates {}.": r"^source_file *= *(\S{1,120})"},
    r"renovate\.json5": {
        "Settings for Renovate, which extend {}.": r"""\bextends["']?: *\[\s*["']([^"']+)"""
    },
    r"procfile": {"It starts {}.": r"^([\w-]+):"},
    r"[^/]*\.feature": {"It describes the feature {}.": r"^ *Feature: *(.{1,100}?)\.? *$"},
    r"[^/]*\.sql": {_TABLES: r"""(?i)^ *create table(?: if not exists)? +["`]?([\w.]+)"""},
    r"[^/]*\.(?:html?|jinja2?|j2|njk|twig)": {
        "It extends {}.": r"""\{%-? *extends +(?:\w+\()?["']([\w./-]+)""",
        "It extends the theme's {}.": r"""\{%-? *extends +["']!([\w./-]+)""",
        "It offers {}.": r"\{%-? *macro +(\w+)",
        "It includes {}.": r"""\{%-? *include +["']([\w./-]+)["']""",
        _TITLE: r"<title>\s*([^<>{}\s]{1,40} [^<>{}\n]{2,80})</title>",
    },
    r"[^/]*\.(?:css|css_t|scss|sass|less)": {
        _STYLES: r"^((?:[.#][A-Za-z]|\[\w)[^;,(){}\n]{0,40}?) *[{,]",
        "It offers {}.": r"^@(?:mixin|function) +([\w-]+)",
    },
}
_IS_ONE = {pattern: re.compile(f"(?:^|/)(?:{pattern})$").search for pattern in _DETAILS}
_BY_PATTERN = {sentence for sentences in _DETAILS.values() for sentence in sentences}
#: The keys whose children are things to run.
_PARTS = {"jobs": "job", "services": "service", "scripts": "script", "tasks": "task"}
_ON = re.compile(r"""^["']?on["']?:(.*(?:\n(?:[ #-].*)?)*)""", re.MULTILINE).search
_INLINE_EVENT = r"(\w+)((?:: *\{[^{}]*\})?)"
_INDENT = re.compile(r"\s*\n( *)(- )?\w").match
_FILTER = re.compile(r"\b(?:branches|tags|paths)[\w-]*:").search
_SECOND_SECTION = re.compile(r"\n\[(?!pytest\]|mypy\])").split
_MOST_KEYS = 6
_PATTERN_RULE = re.compile(r"^\S*%\S*:", re.MULTILINE).search
_PINNED = re.compile(
    r'^\[\[package\]\]$|^    "node_modules/|^\S+ v[^/\s]+ h1:|^  version:? "?\d+\.|^    resolution:',
    re.MULTILINE,
).findall
_UNDERLINED = re.compile(r"(?:\.\. _.*\n|=+\n|\n)*(\w.{0,80})\n={3,}\n").match
_SOURCE_MAP_OF = re.compile(r"(.+)\.map").fullmatch
_FEWEST_WORDS, _LONGEST_LINE = 3, 100
#: A longer file is data, and its start shows its kind.
_READ = 100_000


def of_settings(path: str, facts: Facts) -> list[Part]:
    """Sentences, each after a space. Most files have none."""
    source = Place(PlaceKind.FILE, path, "source")
    parts: list[Part] = []
    sentences = [*_triggers(path, facts), *_details(path, facts), *_named_parts(facts)]
    for sentence, lines in sorted(sentences, key=lambda each: each[0] != _CALLED):
        links = [at_line(path, line, value) for value, line in first_few(list(lines.items()))]
        opening, ending = sentence.split("{}")
        values = listed_with_rest(links, len(lines), source)
        if sentence in (_STYLES, _SHIPS, _SECTIONS, _OPTIONS, _SPONSORED, _TABLES):
            values = listed(links)
        # A pattern may miss some, so what it finds is not counted.
        elif sentence in _BY_PATTERN and (len(lines) > len(links) or len(facts.text) > _READ):
            more = "more" if len(lines) > len(links) else "perhaps more"
            values = listed([*links, *[Node(Tag.LINK, (more,), place=source)] * (sentence not in _ONE_VALUE)])
        parts += (" ", opening, *values, ending) if lines else ()
    return parts


def _details(path: str, facts: Facts) -> Iterator[tuple[str, dict[str, int]]]:
    """Each sentence, with its values and their lines."""
    text = facts.text[:_READ]
    if facts.language == "ini" and path.endswith(("pytest.ini", "mypy.ini")):
        text = _SECOND_SECTION(text, maxsplit=1)[0]
    for sentences in (_DETAILS[files] for files, fits in _IS_ONE.items() if fits(path.lower())):
        at = Lines(text).at
        for sentence, values in sentences.items():
            lines: dict[str, int] = {}
            live = (each for each in re.finditer(values, text, re.MULTILINE) if _is_a_value(each))
            for found in islice(live, 1 if sentence in _ONE_VALUE else None):
                value = unescape(found[1]).replace("\\-", "-").replace("``", "")
                value = " ".join(value.split()) if sentence == _NOTE else re.sub(r",?\n +", ", ", value)
                lines.setdefault(value, at(found.start(1)))
            # A path is a project's own, where a bare name is mostly from a template.
            if sentence == _IGNORED:
                lines = dict(sorted(lines.items(), key=lambda each: "/" not in each[0].rstrip("/")))
            if sentence == _BASE and len(re.findall(r"(?im)^FROM ", text)) > 1:
                sentence = _STAGES
            repeats_name = [*map(str.lower, lines)] == [name_of(path).partition(".")[0].lower()]
            if sentence != _CALLED or not repeats_name or "issue_template" in path.lower():
                yield sentence, lines


def _triggers(path: str, facts: Facts) -> Iterator[tuple[str, dict[str, int]]]:
    """The events that start a workflow."""
    block = _ON(facts.text) if name_of(parent(path)) == "workflows" else None
    if not block:
        return
    text, first = re.sub("#.*", "", block[1]), Lines(facts.text).at(block.start())
    indent = _INDENT(text)
    pattern = (
        rf"^{indent[1]}{indent[2] or ''}(\w+)(.*(?:\n(?:{indent[1]} .*|\s*$))*)" if indent else _INLINE_EVENT
    )
    events = [*re.finditer(pattern, text, re.MULTILINE)]
    lines = {each[1]: first + text.count("\n", 0, each.start()) for each in events}
    filtered = [each[1] for each in events if _FILTER(each[2])]
    yield "It starts on {}.", {name: line for name, line in lines.items() if name not in filtered}
    yield "Subject to its filters, it starts on {}.", {name: lines[name] for name in filtered}


def of_keys(path: str, facts: Facts) -> list[Part]:
    """For settings of no known kind, if they have so few keys that all can be named."""
    keys = [each for each in facts.symbols if each.kind is SymbolKind.KEY and not each.parent]
    links = [at_line(path, each.line, each.name) for each in keys if each.name.strip(".")]
    opening = "Its top level has " if facts.language == "ini" else "It sets "
    return [" ", opening, *listed(links), "."] if 0 < len(links) <= _MOST_KEYS and not facts.gap else []


def _is_a_value(found: re.Match[str]) -> bool:
    """It is not if its line is a comment, or if it only opens a block of YAML."""
    before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
    return not before.lstrip().startswith(("#", "//", "<!--", "{#")) and bool(found[1].strip(">|+-"))


def _named_parts(facts: Facts) -> Iterator[tuple[str, dict[str, int]]]:
    groups = {
        noun: {each.short_name: each.line for each in facts.symbols if each.parent == key}
        for key, noun in _PARTS.items()
    }
    # npm writes this script for a package that has no tests.
    if "no test specified" in facts.text:
        groups["script"].pop("test", None)
    if facts.language in ("makefile", "cmake"):
        groups["target"] = {each.name: each.line for each in facts.symbols if each.kind is SymbolKind.TARGET}
    if facts.language == "makefile" and _PATTERN_RULE(facts.text):
        yield "Beside its pattern rules it has {}.", groups.pop("target")
    for noun, lines in groups.items():
        yield f"Its {noun}s are {{}}." if len(lines) > 1 else f"Its {noun} is {{}}.", lines


def of_lock_file(path: str, facts: Facts) -> list[Part]:
    count = len(_PINNED(facts.text)) or facts.text.count('"resolved": ')
    if path.endswith(".sum") and count:
        return [f"The checksums of at least {counted(count, 'version')} of Go modules."]
    return [f"A lock file, which lists at least {counted(count, 'package')}." if count else "A lock file."]


def of_source_map(path: str) -> list[Part]:
    source = _SOURCE_MAP_OF(name_of(path))
    return ["The source map of ", Node(Tag.CODE, (source[1],)), "."] if source else []


def of_first_line(path: str, facts: Facts) -> list[Part]:
    """For a document in plain text, if that line is words. Other text may be data, not to be quoted."""
    text = facts.text[:_READ]
    first = text.lstrip().partition("\n")[0].strip()
    if title := _UNDERLINED(text):
        return ["A page titled ", quoted(title[1], Place(PlaceKind.FILE, path, "source")), "."]
    if (not first[:1].isalnum() and first[:1] != "[") or first.startswith("import "):
        return []
    if len(re.findall(r"(?<!\S)[^\W\d]{2,}\b", first)) < _FEWEST_WORDS - all(
        word[0].isupper() for word in first.split()
    ):
        return []
    shown = first if len(first) <= _LONGEST_LINE else first[:_LONGEST_LINE].rpartition(" ")[0] + "…"
    line = text.count("\n", 0, text.index(first)) + 1
    return [
        "Begins with ",
        quoted(shown, Place(PlaceKind.FILE, path, f"L{line}")),
        *(() if shown[-1] in ".!?…" else (".",)),
    ]
