"""Have Cargo check the workspace in this folder, and tell how rustdoc is to read each of its crates."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path

LIBRARIES = {"lib", "rlib", "proc-macro"}


@dataclass(frozen=True)
class CargoTarget:
    name: str
    root: Path
    flags: list[str]
    environment: dict[str, str]


def cargo(*arguments: str) -> list[dict]:
    output = subprocess.run(["cargo", *arguments], stdout=subprocess.PIPE, check=False).stdout
    return [json.loads(line) for line in output.splitlines()]


def is_library(target: dict) -> bool:
    return not LIBRARIES.isdisjoint(target["kind"])


class CheckedWorkspace:
    """What `cargo check` made, by package."""

    def __init__(self) -> None:
        self.libraries: dict[str, dict] = {}
        self.scripts: dict[str, dict] = {}
        for message in cargo(
            "check", "--workspace", "--all-targets", "--keep-going", "--message-format=json"
        ):
            if message["reason"] == "build-script-executed":
                self.scripts[message["package_id"]] = message
            elif message["reason"] == "compiler-artifact" and is_library(message["target"]):
                self._add_library(message)

    def _add_library(self, artifact: dict) -> None:
        # One that is compiled in full, and not only checked, is for build scripts and macros.
        is_only_checked = artifact["filenames"][0].endswith(".rmeta")
        is_new = artifact["package_id"] not in self.libraries
        if not artifact["profile"]["test"] and (is_only_checked or is_new):
            self.libraries[artifact["package_id"]] = artifact

    def externs(self, named: dict[str, str]) -> list[str]:
        """`named` holds packages by what a crate calls them."""
        built = {name: self.libraries[key] for name, key in named.items() if key in self.libraries}
        return [f"--extern={name}={artifact['filenames'][0]}" for name, artifact in built.items()]

    def outside_addresses(self, members: list[str]) -> list[str]:
        """Without an address for another project's crate, rustdoc says nothing of its names."""
        names = {artifact["target"]["name"] for key, artifact in self.libraries.items() if key not in members}
        return [f"--extern-html-root-url={name}=outside://" for name in sorted(names)]

    def environment(self, package: dict) -> dict[str, str]:
        script = self.scripts.get(package["id"], {})
        return {
            **os.environ,
            **dict(script.get("env", ())),
            "OUT_DIR": script.get("out_dir", ""),
            "CARGO_MANIFEST_DIR": str(Path(package["manifest_path"]).parent),
            "CARGO_PKG_NAME": package["name"],
            "CARGO_PKG_VERSION": package["version"],
            "CARGO_PKG_AUTHORS": ":".join(package["authors"]),
        }


def checked_targets() -> Iterator[CargoTarget]:
    """Each comes after the libraries that it uses, since rustdoc links only to pages that are there."""
    described = cargo("metadata", "--format-version=1")
    if not described:
        sys.exit("Cargo could not read the workspace or get its dependencies.")
    metadata = described[0]
    build, members = CheckedWorkspace(), metadata["workspace_members"]
    packages = {package["id"]: package for package in metadata["packages"]}
    nodes = {node["id"]: node for node in metadata["resolve"]["nodes"]}
    needs = {key: [each["pkg"] for each in nodes[key]["deps"] if is_plain(each)] for key in members}
    ordered = [key for key in TopologicalSorter(needs).static_order() if key in members]
    targets = [(key, target) for key in ordered for target in packages[key]["targets"]]
    shared = ["--cap-lints=allow", "-Ldependency=target/debug/deps", *build.outside_addresses(members)]
    for number, (key, target) in enumerate(sorted(targets, key=lambda each: not is_library(each[1]))):
        named = {each["name"]: each["pkg"] for each in nodes[key]["deps"]}
        name = target["name"]
        if not is_library(target):
            name = f"target{number}"
            named.update({each["name"]: key for each in filter(is_library, packages[key]["targets"])})
        flags = [*shared, f"--edition={target['edition']}", *build.externs(named)]
        flags += [f'--cfg=feature="{feature}"' for feature in nodes[key]["features"]]
        flags += [f"--cfg={option}" for option in build.scripts.get(key, {}).get("cfgs", ())]
        if "proc-macro" in target["kind"]:
            flags += ["--crate-type=proc-macro", "--extern=proc_macro"]
        root = Path(target["src_path"]).relative_to(Path.cwd())
        if target["kind"] != ["custom-build"]:
            yield CargoTarget(name, root, flags, build.environment(packages[key]))


def is_plain(dependency: dict) -> bool:
    """Whether more than the tests need it. Theirs may form circles."""
    return any(each["kind"] is None for each in dependency["dep_kinds"])
