"""Which files are published, and which are read."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import write
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinx_autokw.settings import Settings
from sphinx_autokw.store.database import Database, Records
from sphinx_autokw.tree.discover import discover
from sphinx_autokw.tree.outputs import MANIFEST, SIGNATURE
from sphinx_autokw.tree.survey import Stamps, survey

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or unusual names")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps the developer's own git settings out."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return tmp_path / "home"


@pytest.fixture
def root(tmp_path):
    return tmp_path / "repo"


def empty(names):
    return dict.fromkeys(names.split(), "")


def found(root, outputs=(), **values):
    paths = discover(Settings(root, **values), outputs)
    return " ".join(path for path in paths if not path.endswith(".gitignore"))


@pytest.mark.parametrize(
    "names",
    [
        ".git/config .hg/store .svn/entries vendor/.git",
        "__pycache__/a.txt a.pyc .mypy_cache/a.json .tox/log node_modules/a/b.js a.egg-info/PKG-INFO",
        "tools/pyvenv.cfg tools/lib/site.py",
        "tools/conda-meta/history tools/lib/site.py",
        "target/CACHEDIR.TAG target/debug/a.rs",
        "site/.buildinfo site/index.html",
        "out/CMakeCache.txt out/config.h",
        "build/bdist.linux-x86_64/a build/lib/a.py",
        "_build/doctrees/environment.pickle _build/latex/a.tex",
        f"notes/{MANIFEST} docs/autokw/index.autokw",
        ".env .env.local deploy/prod.env server.pem SERVER.KEY id_rsa id_ed25519 .pypirc .netrc .npmrc",
        ".env~ .env.bak #.env# ..env.swp .netrc.swp server.key.bak server.key.old.1 prod.env.orig",
        "credentials.json.2024-01-31 credentials(1).json secrets.old.yaml .npmrc.save .ssh.bak/config",
        ".docker/config.json .docker/config.json.bak .config/gh/hosts.yml .azure/a .s3cfg kubeconfig",
        "server.pem~ .bash_history .zsh_history .python_history .vault-token terraform.tfstate.backup",
        ".zsh_sessions/1.history .zhistory .vscode/sftp.json .config/doctl/config.yaml gcloud/me/adc.json",
        ".ssh/config .aws/config .secrets/token secrets.yaml prod.tfvars",
    ],
)
def test_always_left_out(root, names):
    write(root, empty(f"kept.py {names}"))
    assert found(root, include=("*",)) == "kept.py"


def test_a_name_alone_hides_no_source(root):
    names = "build/__init__.py credentials/__init__.py dist/a.py docker/config.json env/a.py hosts.yml"
    names += " key.old keys.py secrets.py venv/a.py"
    write(root, empty(names))
    assert found(root) == names


def test_the_output_of_this_build_is_left_out_before_it_has_a_marker(root):
    write(root, empty("a.py out/page.html"))
    assert found(root, [root / "out"]) == "a.py"


@pytest.mark.parametrize("git", ["", ".git/HEAD"])
def test_nested_ignore_files_and_negation(root, git):
    write(
        root,
        empty(f"{git} a.log keep.log top.txt old/back.py sub/a.log sub/b.log sub/top.txt sub/c.tmp c.tmp"),
    )
    write(
        root,
        {".gitignore": "*.log\n!keep.log\n/top.txt\nold/\n!old/back.py", "sub/.gitignore": "!a.log\n*.tmp"},
    )
    assert found(root) == "c.tmp keep.log sub/a.log sub/top.txt"


def test_taking_a_folder_back_does_not_take_back_its_ignored_files(root):
    write(root, empty("app/data/a.py app/data/users.db") | {".gitignore": "*.db", "app/.gitignore": "!data/"})
    assert found(root) == "app/data/a.py"


def test_an_ignore_file_saved_on_windows_with_a_broken_line(root):
    write(
        root,
        empty("a.log b.tmp c.py") | {".gitignore": b"\xef\xbb\xbf*.log\r\n[z-a]\r\n!\r\n# \xe9\r\n*.tmp"},
    )
    assert found(root) == "c.py"


def test_rules_from_outside_the_root(root, home):
    write(home, {".config/git/ignore": "*.swp"})
    write(root, {".git/info/exclude": "*.bak", ".gitignore": "/lib/a.txt\nvendor/"})
    write(root, empty("lib/a.txt lib/a.bak lib/a.swp lib/a.py vendor/b.py"))
    assert found(root / "lib") == "a.py"
    assert found(root / "vendor") == "b.py"


PATTERNS = "* */ *.log a a/ /a b/ a/* a/** a/**/ **/a a/b a/**/x.py /* /*/ c c/ ** [ab] ?.py */x.py"
PATTERNS += " [[:lower:]] *.[![:digit:]]og"
ignore_files = st.lists(
    st.builds(str.__add__, st.sampled_from(["", "!"]), st.sampled_from(PATTERNS.split())), max_size=4
).map("\n".join)


@pytest.mark.skipif(not shutil.which("git"), reason="git is the oracle")
def test_plain_matching_agrees_with_git(root):
    folders = ("", "a/", "b/", "a/a/", "a/b/", "a/b/a/")
    write(root, {folder + name: "" for folder in folders for name in ("x.py", "y.log", "c")})
    git = ["git", "-C", root, f"--git-dir={root.parent / 'oracle'}", f"--work-tree={root}"]
    subprocess.run([*git, "init", "-q"], check=True)
    (root / ".git").unlink(missing_ok=True)

    @given(ignore_files, ignore_files)
    @settings(max_examples=100)
    def check(outer, inner):
        write(root, {".gitignore": outer, "a/.gitignore": inner})
        listed = subprocess.check_output([*git, "ls-files", "--others", "--exclude-standard"], text=True)
        assert list(discover(Settings(root), [])) == sorted(listed.split())

    check()


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"include": ("src/",)}, "src/a.py src/gen/b.py src/gen/c.h"),
        ({"include": ("*.py",), "exclude": ("gen/",)}, "setup.py src/a.py"),
        ({"exclude": ("/*.*", "src/gen/", "!*.h")}, "src/a.py src/gen/c.h"),
    ],
)
def test_include_and_exclude(root, values, expected):
    write(root, empty("README.md setup.py src/a.py src/gen/b.py src/gen/c.h"))
    assert found(root, **values) == expected


@posix_only
def test_a_link_shows_only_what_is_published_anyway(root):
    write(root.parent, empty("outside/a.py repo/a.py repo/.env repo/a.log") | {"repo/.gitignore": "*.log"})
    targets = {"same.py": "a.py", "out.py": "../outside/a.py", "folder": "../outside", "loop": "."}
    for name, target in (targets | {"secret": ".env", "ignored": "a.log", "gone": "x", "me": "me"}).items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe")
    assert found(root) == "a.py same.py"


@posix_only
def test_control_characters_in_a_name_are_spelled_out(root):
    write(root, {"a\nb.py": ""})
    assert found(root) == r"a\nb.py"


def surveyed(root, files, limit=1000):
    write(root, files)
    return survey(discover(Settings(root), []), limit)


def test_binary_files_are_listed_and_not_read(root):
    result = surveyed(root, {"a.bin": b"\1\0\2", "a.pdf": b"%PDF-1.4\n", "a.txt": "text".encode("utf-16")})
    assert [path for path, entry in result.entries.items() if entry.binary] == ["a.bin", "a.pdf"]
    assert [path for path, entry in result.entries.items() if entry.key] == ["a.txt"]


HEADER = "-----BEGIN RSA PRIVATE KEY-----"


def test_a_private_key_is_left_out_under_any_name(root):
    key = HEADER
    result = surveyed(
        root, {"deploy": key, "account.json": f'{{"private_key": "{key}"}}', "a.md": f"See {key}"}
    )
    assert list(result.entries) == ["a.md"]


BODY = "MIIEow0" * 9


@pytest.mark.parametrize(
    "text",
    [
        "Bag Attributes\n" * 1000 + f"{HEADER}\n{BODY}\n",
        f"tls:\n  key: |\n    {HEADER}\n    {BODY}\n",
        f'KEY="{HEADER}\\n{BODY}\\n"',
        f"# mine\r\n{HEADER}\r\nProc-Type: 4,ENCRYPTED\r\n\r\n{BODY}",
        f"# created today\nAGE-SECRET-KEY-1{'Q7' * 29}\n",
        f"users:\n- user:\n    client-key-data: LS0tLS1CRUdJTi{BODY}\n",
    ],
    ids=["late", "indented", "escaped", "encrypted", "age", "kubernetes"],
)
def test_a_private_key_is_withheld_wherever_it_stands(root, text):
    result = surveyed(root, {"deploy.txt": text, "values.yaml": text, "a.py": text}, 100_000)
    assert list(result.entries) == ["a.py"]
    assert not result.entries["a.py"].key and "private key" in result.entries["a.py"].problem.message


def test_only_a_file_whose_stat_changed_is_read_again(root, tmp_path, monkeypatch):
    write(root, {"a.py": "a = 1", "b.py": "b = 1"})
    opened, real_open, store = [], Path.open, Records(Database(None), Stamps)
    monkeypatch.setattr(
        Path, "open", lambda path, *a, **k: opened.append(path.name) or real_open(path, *a, **k)
    )

    def read(limit=100):
        opened.clear()
        survey(discover(Settings(root), []), limit, store)
        return [name for name in opened if name.endswith(".py")]

    # So soon after an edit, a second one might leave the same times.
    assert read() == read() == ["a.py", "b.py"]
    monkeypatch.setattr("sphinx_autokw.tree.survey._CLOCK_STEP_NS", -(10**9))
    assert (read(), read()) == (["a.py", "b.py"], [])
    before = (root / "a.py").stat()
    while (root / "a.py").stat().st_ctime_ns == before.st_ctime_ns:
        write(root, {"a.py": "a = 2"})
        os.utime(root / "a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (read(), read(3)) == (["a.py"], ["a.py", "b.py"])


def test_a_folder_is_hidden_by_pages_but_not_by_other_editions(root):
    files = {
        f"site/{MANIFEST}": '{"digests":{}}',
        "site/a.html": "",
        f"docs/{MANIFEST}": "{}",
        "docs/a.md": "",
    }
    files |= {"docs/big.md": b"text " * 9000 + SIGNATURE, "docs/files.jsonl": '{"format": 1, "path": "a"}'}
    assert list(surveyed(root, files).entries) == ["docs/a.md"]


def test_a_file_past_the_limit_names_the_setting(root):
    result = surveyed(root, {"fits.py": "#" * 1000, "large.py": "#" * 1001})
    assert (
        "1,001 bytes, where autokw_max_file_size allows 1,000" in result.entries["large.py"].problem.message
    )
    assert [path for path, entry in result.entries.items() if entry.key] == ["fits.py"]


def test_a_file_that_vanishes_or_is_unreadable_costs_only_itself(root, monkeypatch):
    write(root, empty("a.py gone.py locked.py"))
    files = discover(Settings(root), [])
    (root / "gone.py").unlink()
    real_open = Path.open

    def refuse(path, *arguments):
        # File modes do not stop a superuser.
        if path.name == "locked.py":
            raise PermissionError(13, "Permission denied")
        return real_open(path, *arguments)

    monkeypatch.setattr(Path, "open", refuse)
    problems = {
        path: entry.problem and entry.problem.message for path, entry in survey(files, 9).entries.items()
    }
    assert problems == {"a.py": None, "locked.py": "It cannot be read: Permission denied."}
