"""Print what rustdoc takes each name in a Rust project, and in its tests, to mean.

python oracle_rust.py ROOT [FEATURE ...]    a library without dependencies
python oracle_rust.py ROOT --cargo          a workspace whose dependencies Cargo can get
"""

from __future__ import annotations

import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from answers import Answer, Occurrence, Place, Target
from cargo_targets import checked_targets

DOCUMENT = [
    "rustdoc",
    "--document-private-items",
    "--document-hidden-items",
    "-Zunstable-options",
    "--cfg=test",
]
LINK = re.compile(r'<a [^>]*?href="([^"]+)"[^>]*>(.*?)</a>')
LINE_START = re.compile(r"<a href=#\d+ id=\d+ data-nosnippet>\d+</a>")
IMPORT = re.compile(r"^\s*(pub(\([^)]*\))? )?use\s[^;]*;", re.MULTILINE)
MEMBER_KINDS = {"variant", "struct_field", "assoc_const", "assoc_type"}


@dataclass(frozen=True)
class DocumentedItem:
    place: Place
    target: Target
    is_module: bool = False


@cache
def text_of(path: str | Path) -> str:
    return Path(path).read_text("utf-8")


def line_of_name(path: str, first_line: int, name: str) -> int | None:
    for offset, line in enumerate(text_of(path).split("\n")[first_line - 1 : first_line + 2]):
        if re.search(rf"\b{re.escape(name)}\b", line):
            return first_line + offset
    return None


@cache
def import_lines(path: str) -> set[int]:
    text = text_of(path)
    return {
        line
        for match in IMPORT.finditer(text)
        for line in range(text.count("\n", 0, match.start()) + 1, text.count("\n", 0, match.end()) + 2)
    }


class Crates:
    """Crates documented into one folder: rustdoc's JSON gives the definitions, and its listings the uses."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self.folders: dict[str, Path] = {}
        self.definitions: dict[tuple[str, int], dict[str, DocumentedItem]] = defaultdict(dict)
        self.implementations: dict[tuple[str, str], set[Place]] = defaultdict(set)
        self.traits: dict[Place, str] = {}

    def document(self, name: str, root_file: Path, flags: list[str], environment: dict | None = None) -> None:
        command = [*DOCUMENT, root_file, f"--crate-name={name}", "-o", self.out, *flags]
        for form in ("--output-format=json", "--generate-link-to-definition"):
            result = subprocess.run(
                [*command, form], capture_output=True, text=True, check=False, env=environment
            )
            if result.returncode:
                print(f"{root_file} is left out: {result.stderr[:400]}", file=sys.stderr)
                return
        self.folders[name] = root_file.parent
        self._add_definitions(json.loads(text_of(self.out / f"{name}.json"))["index"])

    def _add_definitions(self, index: dict[str, dict]) -> None:
        owners = {}
        for item in index.values():
            block = item["inner"].get("impl") or item["inner"].get("trait") or {}
            owners.update(dict.fromkeys(block.get("items", ()), item))
        for item in index.values():
            if item["name"] and item["span"] and not item["crate_id"]:
                self._add_definition(item, owners.get(item["id"]))

    def _add_definition(self, item: dict, owner: dict | None) -> None:
        name, path, first_line = item["name"], item["span"]["filename"], item["span"]["begin"][0]
        line = line_of_name(path, first_line, name)
        if not line:
            return
        (kind,) = item["inner"]
        target = Target.TOP_LEVEL
        if kind in MEMBER_KINDS:
            target = Target.MEMBER
        elif owner:
            target = Target.METHOD
        self.definitions[path, first_line][name] = DocumentedItem((path, line), target, kind == "module")
        if owner and "trait" in owner["inner"]:
            self.traits[path, line] = owner["name"]
        elif owner and owner["inner"]["impl"]["trait"]:
            trait = owner["inner"]["impl"]["trait"]["path"].rpartition("::")[2]
            self.implementations[trait, name].add((path, line))

    def answers(self) -> Iterator[Answer]:
        for (path, _), definitions in self.definitions.items():
            for name, one in definitions.items():
                yield Answer(path, one.place[1], name, Occurrence.DECLARATION, one.target, name, (one.place,))
        for crate in self.folders:
            for page in (self.out / "src" / crate).rglob("*.html"):
                yield from self._answers_in(page)

    def _source_of(self, page: Path) -> str:
        crate, *parts = page.with_suffix("").relative_to(self.out / "src").parts
        return self.folders[crate].joinpath(*parts).as_posix()

    def _answers_in(self, page: Path) -> Iterator[Answer]:
        path = self._source_of(page)
        for line, markup in enumerate(LINE_START.split(text_of(page))[1:], 1):
            for href, label in LINK.findall(markup):
                words = re.findall(r"\w+", html.unescape(re.sub("<[^>]*>", "", label)))
                if not words:
                    continue
                occurrence = Occurrence.USE
                if line in import_lines(path) or words[-1] == "Self":
                    occurrence = Occurrence.MENTION
                answer = self._resolve(Answer(path, line, words[-1], occurrence, Target.OUTSIDE), page, href)
                if answer:
                    yield answer

    def _resolve(self, use: Answer, page: Path, href: str) -> Answer | None:
        if "://" in href:
            return self._with_implementations(use, "".join(re.findall(r"/trait\.(\w+)\.html", href)))
        start = self._definition_start(page, href)
        if not start:
            return None
        definitions = self.definitions.get(start, {})
        name = use.name
        if name not in definitions and line_of_name(*start, name) == start[1]:
            return replace(use, target=Target.LOCAL, defined_as=name, places=(start,))
        if name not in definitions and len(definitions) == 1 and name != "self":
            (name,) = definitions  # An alias, or Self.
        if name not in definitions or definitions[name].is_module:
            return None
        definition = definitions[name]
        if definition.place == (use.path, use.line):
            return None
        answer = replace(use, target=definition.target, defined_as=name, places=(definition.place,))
        return self._with_implementations(answer, self.traits.get(definition.place, ""))

    def _with_implementations(self, use: Answer, trait: str) -> Answer:
        """rustdoc names a trait's method, and never the implementation that a call selects."""
        return replace(use, perhaps=tuple(sorted(self.implementations[trait, use.name])))

    def _definition_start(self, page: Path, href: str) -> Place | None:
        file, _, anchor = href.partition("#")
        if file:
            page = (page.parent / file).resolve()
        if not page.exists():
            return None
        if page.is_relative_to(self.out / "src"):
            return self._source_of(page), int(anchor.partition("-")[0] or 1)
        # Another crate's item leads to its page, which has a link to the source.
        markup = text_of(page)
        if redirect := re.search(r'content="0;URL=([^"]+)"', markup):
            return self._definition_start(page, f"{redirect[1]}#{anchor}")
        if anchor:
            markup = markup.partition(f'id="{anchor}"')[2].partition("</section>")[0]
        source = re.search(r'<a class="src[^"]*" href="([^"]+)"', markup)
        return source and self._definition_start(page, source[1])


def survey_library(features: list[str], out: Path) -> Crates:
    manifest = tomllib.loads(text_of("Cargo.toml"))
    name = manifest["package"]["name"].replace("-", "_")
    flags = [f"--edition={manifest['package'].get('edition', '2015')}", "--cap-lints=allow"]
    flags += [f'--cfg=feature="{feature}"' for feature in features]
    crates = Crates(out)
    crates.document(name, Path("src/lib.rs"), flags)
    library = ["src/lib.rs", f"--crate-name={name}", "--crate-type=lib", "--emit=metadata", "--out-dir", out]
    subprocess.run(["rustc", *library, *flags], check=True)
    patterns = ("src/main.rs", "tests/*.rs", "tests/*/main.rs", "examples/*.rs")
    for number, path in enumerate(sorted(path for pattern in patterns for path in Path().glob(pattern))):
        crates.document(f"target{number}", path, [*flags, f"--extern={name}={out}/lib{name}.rmeta"])
    return crates


def survey_workspace(out: Path) -> Crates:
    crates = Crates(out)
    for target in checked_targets():
        crates.document(target.name, target.root, target.flags, target.environment)
    return crates


def survey(arguments: list[str], out: Path) -> Crates:
    # rustdoc drops test functions, so they lose their attribute.
    for path in Path().rglob("*.rs"):
        path.write_bytes(path.read_bytes().replace(b"#[test]", b""))
    if arguments == ["--cargo"]:
        return survey_workspace(out)
    return survey_library(arguments, out)


def main() -> None:
    os.environ["RUSTC_BOOTSTRAP"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        os.chdir(shutil.copytree(sys.argv[1], work / "copy", ignore=shutil.ignore_patterns("target", ".git")))
        for answer in sorted(set(survey(sys.argv[2:], work / "doc").answers())):
            print(answer.to_json())


if __name__ == "__main__":
    main()
