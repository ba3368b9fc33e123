"""Commands with their whole names, the tests that run them, and settings classes."""

from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.inventories import inventory

SCRIPT = '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:{}"\n'


def commands(reports):
    """By command line: its handler, its help and its options."""
    return {
        row.term: (row.target and row.target.symbol, row.remark, [option.term for option in row.options])
        for row in reports.pages["inventories/commands"].found.rows
    }


def callers(reports, path, name):
    uses = reports.index.views.uses(path).get(name, ())
    return [site.line for use in uses if use.test for site in use.sites if site.role in ("call", "construct")]


def test_click_groups_across_files(index_of):
    reports = index_of(
        {
            "pyproject.toml": SCRIPT.format("cli"),
            "shop/__init__.py": "",
            "shop/cli.py": '''
                import click
                from .db import db
                verbose = click.option("-v", "--verbose", is_flag=True)
                @click.group()
                def cli():
                    """Run the shop.

                    At length.
                    """
                @cli.command()
                @click.argument("item")
                @verbose
                def buy_item_command(item, verbose): ...
                cli.add_command(db, name="database")
                ''',
            "shop/db.py": """
                import click
                @click.group
                def db(): ...
                @db.command("init", help="Make the tables.")
                @click.option("--force/--no-force")
                def initialise(force): ...
                @bot.command()
                def no_command(): ...
                """,
            "tests/test_cli.py": """
                import subprocess, sys
                from shop.cli import cli
                from shop.db import db
                def test(runner):
                    runner.invoke(cli, ["--config", "x", "database", "init", "--force"])
                    runner.invoke(db, "init")
                    subprocess.run([sys.executable, "-m", "shop", "database", "init"])
                    subprocess.run(["git", "database", "init"])
                    runner.invoke(cli, ["init"])
                """,
        }
    )
    assert commands(reports) == {
        "shop": ("cli", "Run the shop.", []),
        "shop buy-item": ("buy_item_command", "", ["item", "-v, --verbose"]),
        "shop database": ("db", "", []),
        "shop database init": ("initialise", "Make the tables.", ["--force, --no-force"]),
    }
    assert callers(reports, "shop/db.py", "initialise") == [5, 6, 7]


def test_typer(index_of):
    reports = index_of(
        {
            "pyproject.toml": SCRIPT.format("app"),
            "shop/__init__.py": "",
            "shop/cli.py": """
                import typer
                from . import users
                app = typer.Typer(help="Run the shop.")
                app.add_typer(users.app, name="users")
                """,
            "shop/users.py": """
                from typing import Annotated
                import typer
                app = typer.Typer()
                Force = Annotated[bool, typer.Option("-f", "--force")]
                @app.command()
                def add_user(ctx: typer.Context, name: str, force: Force = False, dry_run: bool = False): ...
                """,
            "alone.py": "import typer\napp = typer.Typer()\n@app.command()\ndef greet(name): ...\n",
            "tests/test_cli.py": """
                import alone
                from shop.cli import app
                def test(runner):
                    runner.invoke(app, ["users", "add-user", "Ann"])
                    runner.invoke(alone.app, ["Ann"])
                """,
        }
    )
    assert commands(reports) == {
        "alone.py": ("greet", "", ["name"]),
        "shop": (None, "Run the shop.", []),
        "shop users": (None, "", []),
        "shop users add-user": ("add_user", "", ["name", "-f, --force", "--dry-run"]),
    }
    assert callers(reports, "shop/users.py", "add_user") == [4]
    assert callers(reports, "alone.py", "greet") == [5]


def test_argparse(index_of):
    reports = index_of(
        {
            "pyproject.toml": SCRIPT.format("main"),
            "shop/__init__.py": "",
            "shop/cli.py": """
                import argparse
                def buy(args): ...
                def add_common(parser):
                    parser.add_argument("--quiet")
                TABLE = {"auto": ("--auto", dict(help="By itself."))}
                def main(argv=None):
                    parser = argparse.ArgumentParser(description="Run the shop.")
                    commands = parser.add_subparsers()
                    sub = commands.add_parser("buy", help="Buy one.")
                    sub.add_argument("item")
                    add_common(sub)
                    sub.set_defaults(func=buy)
                    for name in TABLE:
                        commands.add_parser(name)
                    parser.parse_args(argv)
                """,
            "tests/test_cli.py": "from shop.cli import main\ndef test():\n    main(['buy', 'pear'])\n",
        }
    )
    assert commands(reports) == {
        "shop": ("main", "Run the shop.", []),
        "shop buy": ("buy", "Buy one.", ["item", "--quiet"]),
    }
    assert callers(reports, "shop/cli.py", "buy") == [3]
    words = plain(inventory(reports.pages["inventories/commands"]))
    assert "names are computed are declared at shop/cli.py:14" in words
    assert "--auto" in words


def test_cleo(index_of):
    reports = index_of(
        {
            "pyproject.toml": SCRIPT.format("main"),
            "shop/__init__.py": "",
            "shop/cli.py": "def main(): ...\n",
            "shop/base.py": """
                from cleo.commands.command import Command as Base
                from cleo.helpers import option
                class Command(Base):
                    @staticmethod
                    def groups():
                        return [option("with", None, "These too.")]
                """,
            "shop/install.py": """
                from cleo.helpers import argument, option
                from .base import Command
                class Install(Command):
                    name = "env install"
                    description = "Installs <c1>all</c1>."
                    arguments = [argument("what", "A name.")]
                    options = [*Command.groups(), option("dry-run", "n", "Do nothing.")]
                    def handle(self): ...
                class ShellCommand: ...
                class Echo(ShellCommand):
                    name = "echo"
                """,
            "shop/sync.py": """
                from .install import Install as InstallCommand
                class Sync(InstallCommand):
                    name = "sync"
                    options = [each for each in InstallCommand.options if each.name != "with"]
                """,
            "tests/test_it.py": """
                def test(command_tester_factory, app, app_tester, tester):
                    command_tester_factory("env install")
                    app.find("sync")
                    app_tester.execute("env install --dry-run")
                    tester.execute("sync")
                """,
        }
    )
    assert commands(reports) == {
        "shop env install": ("Install.handle", "Installs all.", ["what", "-n, --dry-run", "--with"]),
        "shop sync": ("Sync", "", ["what"]),
    }
    assert callers(reports, "shop/install.py", "Install.handle") == [2, 3, 4]
    assert callers(reports, "shop/sync.py", "Sync") == [3]
    assert "It also takes some of Install.options" in plain(inventory(reports.pages["inventories/commands"]))


def test_django_finds_a_command_by_its_file(index_of):
    text = """
        from django.core.management.base import BaseCommand
        class Command(BaseCommand):
            help = "Close the polls."
            def add_arguments(self, parser):
                parser.add_argument("--all")
            def handle(self): ...
        """
    reports = index_of(
        {
            "polls/management/commands/close.py": text,
            "polls/elsewhere.py": text,
            "polls/tests.py": "def test():\n    call_command('close', all=True)\n",
        }
    )
    assert commands(reports) == {"manage.py close": ("Command.handle", "Close the polls.", ["--all"])}
    assert callers(reports, "polls/management/commands/close.py", "Command.handle") == [2]


def test_the_fields_of_settings_classes_are_variables(index_of):
    reports = index_of(
        {
            "base.py": """
                from typing import ClassVar
                from pydantic import AliasChoices, Field
                from pydantic_settings import BaseSettings, SettingsConfigDict
                class Base(BaseSettings):
                    model_config = SettingsConfigDict(env_prefix="shop_")
                    smtp_host: str = ""
                    key: str = Field(validation_alias=AliasChoices("API_KEY", "TOKEN"))
                    limit: ClassVar[int] = 3
                    _cache = None
                class Old(BaseSettings):
                    port: int
                    class Config:
                        env_prefix = "OLD_"
                """,
            "live.py": """
                from base import Base
                class LiveSettings(Base):
                    debug: bool = False
                class PlainConfig(dict):
                    other = 1
                """,
        }
    )
    rows = reports.pages["inventories/environment"].found.rows
    assert [row.term for row in rows] == ["API_KEY", "OLD_PORT", "SHOP_DEBUG", "SHOP_SMTP_HOST", "TOKEN"]


def test_a_helper_that_adds_commands_and_a_fixture_that_runs_them(index_of):
    text = """
        import argparse
        def buy(args): ...
        def main():
            commands = argparse.ArgumentParser(prog="my-shop").add_subparsers()
            def add(name, *, help):
                sub = commands.add_parser(name, help=help)
                sub.add_argument("--color")
                return sub
            buying = add("buy", help="Buy one.")
            buying.add_argument("item")
            buying.set_defaults(func=buy)
        """
    test = "def test(my_shop, other):\n    my_shop('buy', 'pear')\n    other('buy')\n    git_cmd('buy')\n"
    reports = index_of({"cli.py": text, "test_cli.py": test})
    assert commands(reports)["my-shop buy"] == ("buy", "Buy one.", ["item", "--color"])
    assert callers(reports, "cli.py", "buy") == [2]


def test_a_subclass_of_a_group_adds_its_commands_to_each_instance(index_of):
    source = """
        import click
        class Base(click.Group): ...
        class ShopGroup(Base):
            def __init__(self, **extra):
                self.add_command(run_command)
        @click.command("run", short_help="Open the shop.")
        def run_command(): ...
        cli = ShopGroup(name="shop", help="Run the shop.")
        """
    assert commands(index_of({"shop/cli.py": source})) == {
        "shop": (None, "Run the shop.", []),
        "shop run": ("run_command", "Open the shop.", []),
    }
