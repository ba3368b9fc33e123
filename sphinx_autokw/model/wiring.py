"""Routes and commands, and the code that asks for them by address or by name, as one file shows them.

An *expression* is in the notation of `Reference.expression`, and `Linker.definition_of` follows it. A
*router* is the `Router.name` of one that the same file makes, or else an expression. Where that leads to a
function or to a whole file, it stands for the routers that are made there and not mounted there.
"""

from msgspec import field

from .record import Record

#: In an address: whatever follows, where the code gives that no name.
ANY_REST = "<path:rest>"


class Computed(Record):
    """A part of a string that is not written out."""

    #: The code, as it is shown if its value stays unknown.
    written: str
    #: It may lead to one of `Wiring.constants`, of any file.
    expression: str = ""


#: A string, in the parts that the code joins.
Template = tuple[str | Computed, ...]


class Router(Record):
    """An application, a router or blueprint, a list of URL patterns, or a group of commands."""

    #: The qualified name of the variable that holds it. A local one is `function.variable`.
    name: str
    #: Stands before the address of each of its routes.
    prefix: Template = ()
    #: Stands before the name of each of its routes, with its separator: `polls:`.
    namespace: str = ""
    #: It is served as it is. Any other router has its whole address only once it is mounted.
    is_application: bool = False


class Mount(Record):
    """One router, or a command, put under another."""

    parent: str
    child: str
    prefix: Template = ()
    #: `prefix` takes the place of the child's own, as with Flask's `url_prefix`.
    replaces_prefix: bool = False
    #: Takes the place of the child's own.
    namespace: str = ""


class Route(Record):
    """An address, and the code that answers it."""

    #: In upper case. Empty if it takes any.
    methods: tuple[str, ...]
    #: Below its router. A parameter is `{id}`, `{id:int}`, `<int:id>` or `:id`, with `?` after its name if it
    #: may be left out. `{*rest}` and those of the type `path` take any number of segments.
    address: Template
    line: int
    #: Empty if it is not known.
    router: str = ""
    #: The expression of the function that runs. A nameless one needs a `Symbol`, which then owns its calls.
    handler: str = ""
    #: The expression of the class, where the handler is a method of one.
    view: str = ""
    #: The handler as the code names it, to show where it is not in the tree.
    written: str = ""
    #: By which code asks for its address, as with Django's `reverse`.
    name: str = ""


class Command(Record):
    """A program, or one of its commands."""

    #: Its own words, without those of its groups. Empty for a program, or a group, that the code leaves
    #: nameless.
    name: str
    #: Its options are those of `Facts.options` with this `parser_line`.
    line: int
    #: What mounts and other commands call it, as `Router.name`.
    key: str
    #: The group that it belongs to, as a router. A `Mount` may say so instead.
    parent: str = ""
    #: As in `Route`.
    handler: str = ""
    view: str = ""
    help: str = ""
    #: The expressions of the definitions whose options it has too.
    shared_options: tuple[str, ...] = ()
    #: Likewise, where it takes only some of theirs.
    partly_shared_options: tuple[str, ...] = ()
    #: It is the program itself, so `name` is not typed after another word.
    is_program: bool = False
    #: The program that finds it by convention, as `manage.py` does.
    found_by: str = ""
    #: As a program with one command and no handler, it runs that command without its name.
    runs_only_command: bool = False
    #: The library that declares it. If the file does not show that, it counts only under a known group.
    library: str = ""


class Request(Record):
    """Code that asks for a route or runs a command. One of `address`, `route_name` and `words` is given."""

    #: The stretch of text that links to the handler. It must not overlap another reference.
    offset: int
    length: int
    #: The qualified name of the innermost definition that it stands in.
    owner: str
    #: In upper case. Empty if it is not known.
    method: str = ""
    #: As written, with any host and query. It starts with a `Computed` if a base may stand before it.
    address: Template = ()
    route_name: str = ""
    #: A command line. A word that is computed is empty.
    words: tuple[str, ...] = ()
    #: The command that `words` are given to, as a router, where the code names it.
    program: str = ""
    #: The first of `words` is the program's name, as when a process is started.
    starts_program: bool = False
    #: Only in test code is it sure to mean this project, and not some other server or program.
    needs_test: bool = False
    #: It only builds the address, as a redirect does, so the handler does not run.
    is_mention: bool = False


class Setting(Record):
    """A field of a settings class, which is read from the environment."""

    name: str
    line: int
    #: An alias takes no prefix.
    is_alias: bool = False


class SettingsClass(Record):
    """A class that reads its fields from the environment. A scanner also gives those that only may."""

    name: str
    #: None where it leaves that to its bases.
    prefix: str | None
    fields: tuple[Setting, ...]

    def variables(self) -> list[tuple[str, int]]:
        """The name and the line of each environment variable, once its prefix is known."""
        return [
            (each.name if each.is_alias else f"{self.prefix}{each.name}", each.line) for each in self.fields
        ]


class Wiring(Record):
    """All of these that one file has."""

    routers: tuple[Router, ...] = ()
    mounts: tuple[Mount, ...] = ()
    routes: tuple[Route, ...] = ()
    commands: tuple[Command, ...] = ()
    #: The last of `Facts.references` stand for these: see `languages.collect.with_wiring`.
    requests: tuple[Request, ...] = ()
    #: By definition: the strings that may be part of an address.
    constants: dict[str, Template] = field(default_factory=dict)
    settings: tuple[SettingsClass, ...] = ()
    #: The lines that declare a command whose name is only known when they run.
    computed_commands: tuple[int, ...] = ()


NO_WIRING = Wiring()
