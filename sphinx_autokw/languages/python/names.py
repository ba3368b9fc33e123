"""What the scanner hands to the linker, packed in `Facts.linking`. It holds no line or offset."""

import sys
from enum import IntEnum, auto

from msgspec import field, msgpack

from ...model.facts import Facts
from ...model.kinds import SymbolKind
from ...model.record import Record
from .expressions import dotted

#: The languages whose files are Python modules.
MODULE_LANGUAGES = ("python", "cython")


class Trait(IntEnum):
    """What a definition's place, decorators or value say of it."""

    LOCAL = auto()
    #: It stands under a condition, so it may not exist.
    CONDITIONAL = auto()
    PROPERTY = auto()
    ABSTRACT = auto()
    FIXTURE = auto()
    AUTOUSE = auto()
    #: A class whose decorator writes its `__init__`.
    GENERATED_INIT = auto()
    #: A class body assigns it with no annotation, so a metaclass may replace it.
    CLASS_LEVEL = auto()
    #: A method sets it on `self`.
    INSTANCE_LEVEL = auto()
    #: A variable that is `False`, where that matters.
    FALSE = auto()
    #: A property that can be assigned to.
    SETTABLE = auto()
    STATIC = auto()
    CLASS_METHOD = auto()
    #: A method that says that it overrides one, by a decorator or by calling that through `super()`.
    OVERRIDES = auto()
    #: A member that a later class of the same name defines again.
    REDEFINED = auto()


class Declaration(Record):
    """A definition as other files see it. Its values are in the notation of `expressions`."""

    kind: SymbolKind
    #: What a variable holds, what a function returns, or a class's metaclass.
    value: str = ""
    traits: tuple[Trait, ...] = ()
    #: In the order of `Symbol.bases`.
    bases: tuple[str, ...] = ()
    #: A method's parameters after the first, or all those of a function.
    parameters: tuple[str, ...] = ()
    #: The name that a fixture is given in place of its own.
    alias: str = ""
    #: A class's bases that have type arguments, or the types of a generic function's first parameters.
    generics: tuple[str, ...] = ()
    #: The decorators that may put something else in a function's place.
    decorators: tuple[str, ...] = ()


class CallSite(Record):
    """A call with arguments. An empty expression is an argument of which nothing is known."""

    callee: str
    positional: tuple[str, ...]
    keywords: tuple[tuple[str, str], ...]
    #: It passes further arguments with `*` or `**`.
    unpacks: bool


class Store(Record):
    """A value that is given to an attribute or a variable of somewhere else, or that is put into one."""

    target: str
    value: str


class Flows(Record):
    """Where a file passes values on, by the last name of the callee or of the target."""

    calls: dict[str, tuple[CallSite, ...]] = field(default_factory=dict)
    stores: dict[str, tuple[Store, ...]] = field(default_factory=dict)


class PythonNames(Record):
    """What other files need in order to follow a name into this one."""

    #: What each module-level name stands for.
    globals: dict[str, str] = field(default_factory=dict)
    #: The modules of its `import *` statements.
    stars: tuple[str, ...] = ()
    #: `__all__`, where it is spelled out.
    exports: tuple[str, ...] | None = None
    #: By qualified name.
    declarations: dict[str, Declaration] = field(default_factory=dict)
    #: The modules that its `pytest_plugins` names.
    plugins: tuple[str, ...] = ()
    #: Loading it may skip or delete its tests, so they cannot be asked for by name.
    hides_tests: bool = False
    #: It is a `setup.py`, which is read as text.
    is_packaging: bool = False
    #: It extends its package over other folders of the same name, with `pkgutil.extend_path`.
    extends_path: bool = False
    #: Its `Flows`, packed, as few readers need them.
    flows: bytes = b""


_DECODER = msgpack.Decoder(PythonNames)
_FLOWS_DECODER = msgpack.Decoder(Flows)
NO_NAMES = PythonNames()


def names_of(facts: Facts) -> PythonNames:
    """`NO_NAMES` for a file of another language, or one that did not parse."""
    if facts.language not in (*MODULE_LANGUAGES, "notebook") or not facts.linking:
        return NO_NAMES
    return _DECODER.decode(facts.linking)


def is_protocol(declaration: Declaration) -> bool:
    """Whether a class is a `Protocol`."""
    return any(
        dotted(base) in ("typing.Protocol", "typing_extensions.Protocol") for base in declaration.bases
    )


def flows_of(names: PythonNames) -> Flows:
    """Where a file passes values on."""
    return _FLOWS_DECODER.decode(names.flows) if names.flows else Flows()


#: Those of newer and older versions, without the names that a package on PyPI may well have.
_IN_OTHER_PYTHONS = frozenset(
    """
    _typeshed __main__ annotationlib compression
    asynchat asyncore audioop cgi cgitb crypt distutils imghdr imp lib2to3 nntplib pipes smtpd telnetlib uu
    __builtin__ _winreg anydbm BaseHTTPServer ConfigParser Cookie cookielib copy_reg cPickle cStringIO
    htmlentitydefs HTMLParser httplib Queue SimpleHTTPServer SocketServer StringIO thread Tkinter urllib2
    urlparse UserDict xmlrpclib commands md5
    """.split()  # noqa: SIM905
)


def is_standard(name: str) -> bool:
    """Whether a module is in the standard library of any Python."""
    top = name.partition(".")[0]
    return top in sys.stdlib_module_names or top in _IN_OTHER_PYTHONS
