"""`autokw mcp`, through the official client."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest
from helpers import SHOP, commit, git, write
from mcp import Client, StdioServerParameters

from sphinx_autokw.cli.ask import main
from sphinx_autokw.cli.server import answers, runner
from sphinx_autokw.cli.server.tools import server_of

COMMAND = ["-c", "import sys; from sphinx_autokw.cli.ask import main; sys.exit(main())", "mcp"]
#: In two parts, so that no scanner takes this file for a leak.
TOKEN = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nR6"


@pytest.fixture
def root(tmp_path):
    write(tmp_path, {"outside.py": "def beyond(): ..."})
    commit(tmp_path / "tree", SHOP)
    return (tmp_path / "tree").resolve()


def talk(server, conversation):
    """Run an async function that is given `call(tool, **arguments)`, and the client."""

    async def run():
        async with Client(server) as client:

            async def call(tool, fails=False, progress=None, **arguments):
                result = await client.call_tool(tool, arguments, progress_callback=progress)
                assert result.is_error == fails, result.content
                return result.content[0].text

            await conversation(call, client)

    asyncio.run(run())


def served(root):
    """A server in this process."""
    asker = runner.Runner(root)
    asker.start()
    return server_of(asker)


def test_the_tools_answer_as_the_commands_do_and_write_nothing(root, capsys, monkeypatch):
    monkeypatch.chdir(root)
    monkeypatch.delenv("PSModulePath", raising=False)
    write(root, {"shop/prices.py": "def cost_of(item): ...\n"})
    before = sorted(root.rglob("*"))
    questions = {
        "find basket --tokens 4000": ("find", {"query": "basket"}),
        "show Cart.total": ("show", {"target": "Cart.total"}),
        "outline --around shop/cart.py": ("outline", {"around": ["shop/cart.py"]}),
        "path test_total Cart.total": ("path", {"source": "test_total", "target": "Cart.total"}),
        "impact": ("impact", {}),
        "impact shop/cart.py": ("impact", {"target": "shop/cart.py"}),
        "check": ("check", {}),
    }

    async def conversation(call, client):
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {name for name, _ in questions.values()}
        assert all("grep" in tool.description and tool.annotations.read_only_hint for tool in tools)
        for command, (tool, arguments) in questions.items():
            answer = await call(tool, **arguments)
            main(command.split())
            assert f"{answer}\n" == capsys.readouterr().out
            assert "shop/cart.py:" in answer

    talk(
        StdioServerParameters(command=sys.executable, args=COMMAND, cwd=root, env=dict(os.environ)),
        conversation,
    )
    assert sorted(root.rglob("*")) == before


def test_each_call_sees_the_files_and_settings_as_they_are(root):
    async def conversation(call, client):
        git(root, "checkout", "-b", "other")
        commit(root, {"shop/new.py": "def fresh():\n    return 1\n"})
        assert "return 1" in await call("show", target="fresh")
        write(root, {"shop/new.py": "def fresh():\n    return 2\n"})
        assert "return 2" in await call("show", target="fresh")
        git(root, "checkout", "-f", "-")
        assert "no definition" in await call("show", fails=True, target="fresh")
        write(root, {"autokw.toml": "exclude = ["})
        assert "cannot be read" in await call("show", fails=True, target="Cart")
        write(root, {"autokw.toml": 'exclude = ["shop/cart.py"]'})
        assert "no definition" in await call("show", fails=True, target="shop/cart.py")

    talk(served(root), conversation)


def test_it_leaves_out_what_a_conf_file_excludes_also_a_new_one(root):
    write(root, {"docs/conf.py": "autokw_exclude = ['shop/cart.py']"})

    async def conversation(call, client):
        assert "no definition" in await call("show", fails=True, target="shop/cart.py")
        assert "def price_of" in await call("show", target="price_of")
        write(root, {"manual/conf.py": "autokw_exclude = ['shop/prices.py']"})
        assert "shop/prices.py" not in await call("show", fails=True, target="price_of")
        (root / "docs/conf.py").unlink()
        assert "class Cart" in await call("show", target="Cart")

    talk(served(root), conversation)


def test_it_withholds_what_the_site_does_and_outlives_bad_arguments(root):
    write(root, {".gitignore": "local.py", "local.py": "def hidden(): ...", ".env": "PASSWORD=hunter2"})
    write(root, {"login.py": f"def log_in():\n    return '{TOKEN}'\n"})
    (root / "link.py").symlink_to(root.parent / "outside.py")

    async def conversation(call, client):
        for target in (
            "../outside.py",
            str(root.parent / "outside.py"),
            "link.py",
            "local.py",
            ".env",
            "a\0b",
        ):
            assert "no definition or file" in await call("show", fails=True, target=target)
        assert "no file or folder" in await call("outline", fails=True, path="..")
        assert "target" in await call("show", fails=True)
        assert "greater than or equal to 1" in await call("show", fails=True, target="Cart", tokens=0)
        assert "class" in await call("find", fails=True, query="cart", kind="klass")
        assert "nowhere" in await call("check", fails=True, revision="nowhere")
        assert "--output" in await call("check", fails=True, revision="--output=written")
        assert "shop/cart.py:7  Cart" in await call("show", fails=True, target="Crat")
        texts = await call("show", target="log_in") + await call("find", query="log_in")
        assert texts.count("def log_in") == 2
        assert TOKEN[8:] not in texts

    talk(served(root), conversation)
    assert not (root / "written").exists()


def test_a_long_scan_gives_progress_and_then_says_to_ask_again(root, monkeypatch):
    may_go_on, told, counted = Event(), [], runner.Runner._counted

    def stalling(self, paths):
        for path in counted(self, paths):
            yield path
            may_go_on.wait()

    async def note(progress, total, message):
        told.append(message)

    async def conversation(call, client):
        with monkeypatch.context() as patch:
            patch.setattr(runner, "PATIENCE_SECONDS", 1.5)
            assert "Ask the same again" in await call("show", fails=True, progress=note, target="Cart")
        assert told
        may_go_on.set()
        assert "class Cart" in await call("show", target="Cart")

    monkeypatch.setattr(runner, "_PROGRESS_SECONDS", 0.1)
    monkeypatch.setattr(runner.Runner, "_counted", stalling)
    talk(served(root), conversation)


@pytest.mark.parametrize(("edit", "runs"), [({}, 1), ({"new.py": ""}, 2)])
def test_a_slow_answer_serves_the_question_asked_again_unless_a_file_has_changed(
    root, monkeypatch, edit, runs
):
    may_go_on, has_begun, made = Event(), Event(), []

    def slow(project, revisions):
        made.append(revisions)
        has_begun.set()
        may_go_on.wait()
        return f"run {len(made)}"

    async def conversation(call, client):
        await call("show", target="Cart")
        with monkeypatch.context() as patch:
            patch.setattr(runner, "PATIENCE_SECONDS", 0.2)
            while not has_begun.is_set():
                await call("check", fails=True)
        write(root, edit)
        monkeypatch.setattr(runner, "_SLOW_SECONDS", 0)
        may_go_on.set()
        assert await call("check") == f"run {runs}"

    monkeypatch.setattr(runner, "_PROGRESS_SECONDS", 0.05)
    monkeypatch.setattr(answers, "check", slow)
    talk(served(root), conversation)


def test_it_does_not_scan_the_home_folder_unasked(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main(["mcp"]) == 2
    assert "-C ROOT" in capsys.readouterr().err


def test_standard_output_holds_only_the_protocol_and_the_server_ends_with_its_input(root):
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "show", "arguments": {"target": "Cart"}}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, *COMMAND], cwd=root, **pipes) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            if "id" in message:
                reply = json.loads(server.stdout.readline())
                assert reply["id"] == message["id"]
        assert "class Cart" in reply["result"]["content"][0]["text"]
        assert server.communicate()[0] == ""
    assert server.returncode == 0


def test_without_the_extra_it_says_what_to_install(root, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert main(["mcp", "-C", str(root)]) == 2
    assert "sphinx-autokw[mcp]" in capsys.readouterr().err
