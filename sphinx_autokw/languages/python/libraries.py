"""What we know of code outside the tree, as tables: the standard library, Django and SQLAlchemy.

A function or class is known by its top-level package and its last name, since most are offered by several
modules. `key_of` gives that key.
"""

import io
import re
from enum import Enum, auto
from typing import NamedTuple


class Gives(Enum):
    """What a call or an attribute gives, in terms of its subject.

    A function's subject is its first argument. That of a member is the type argument of its owner.
    """

    SAME = auto()
    CLASS = auto()
    #: An instance of the subject, which may be a class or an instance itself.
    INSTANCE = auto()
    #: One of the subject's items, a sequence of them, or of pairs with one in the second place.
    ITEM = auto()
    ITEMS = auto()
    NUMBERED = auto()
    #: The second argument's items, or pairs of the items of both.
    SECOND_ITEMS = auto()
    ZIPPED = auto()
    #: A list of subjects, or a pair whose first is the subject.
    LIST = auto()
    PAIR = auto()
    #: The object whose member it is.
    OWNER = auto()


class Holder(NamedTuple):
    """An outside type that holds instances of one class, as a query set does."""

    key: str


QUERY_SET, QUERY, STATEMENT = (
    Holder("django.QuerySet"),
    Holder("sqlalchemy.Query"),
    Holder("sqlalchemy.Select"),
)
RESULT, SCALARS = Holder("sqlalchemy.Result"), Holder("sqlalchemy.ScalarResult")
#: One row or a list of them, as the columns decide.
RELATED = Holder("sqlalchemy.relationship")
SESSION, QUEUE = "sqlalchemy.Session", "queue.Queue"
Rule = Gives | Holder
#: These are given the items of the arguments.
ABOUT_ITEMS = (Gives.ITEM, Gives.ITEMS, Gives.NUMBERED, Gives.SECOND_ITEMS, Gives.ZIPPED)


def _each(names: str, rule: Rule, prefix: str = "") -> dict[str, Rule]:
    return {prefix + name: rule for name in names.split()}


#: By function or class: what a call of it gives.
CALLS: dict[str, Rule] = {
    **_each("list tuple set frozenset sorted reversed iter collections.deque", Gives.ITEMS),
    **_each("itertools.islice itertools.cycle random.sample", Gives.ITEMS),
    **_each("next anext min max random.choice heapq.heappop", Gives.ITEM),
    **_each("filter itertools.filterfalse itertools.takewhile itertools.dropwhile", Gives.SECOND_ITEMS),
    **_each("dict staticmethod copy.copy copy.deepcopy dataclasses.replace attrs.evolve", Gives.SAME),
    **_each("functools.partial functools.update_wrapper weakref.proxy contextlib.closing", Gives.SAME),
    **_each("collections.OrderedDict types.MappingProxyType", Gives.SAME),
    "enumerate": Gives.NUMBERED,
    "zip": Gives.ZIPPED,
    "type": Gives.CLASS,
    **_each("ForeignKey OneToOneField get_object_or_404 aget_object_or_404", Gives.INSTANCE, "django."),
    **_each("ManyToManyField get_list_or_404", QUERY_SET, "django."),
    "django.from_queryset": Gives.SAME,
    "sqlalchemy.select": STATEMENT,
    RELATED.key: RELATED,
}
_FILTERS = "filter filter_by where order_by group_by having limit offset join outerjoin options distinct"
_ONE = "first one one_or_none"
#: By outside type: what each method gives. A type that is iterated gives its type argument.
METHODS: dict[str, dict[str, Rule]] = {
    QUERY_SET.key: {
        **_each("get create first last latest earliest aget acreate afirst alast", Gives.SAME),
        **_each("get_or_create update_or_create aget_or_create aupdate_or_create", Gives.PAIR),
        **_each("iterator aiterator bulk_create raw", Gives.LIST),
        **_each("all none filter exclude order_by reverse distinct annotate alias only defer", Gives.OWNER),
        **_each("select_related prefetch_related select_for_update using union extra", Gives.OWNER),
        **_each("intersection difference get_queryset db_manager as_manager", Gives.OWNER),
    },
    QUERY.key: {
        **_each(f"{_ONE} get get_or_404 first_or_404", Gives.SAME),
        **_each(f"{_FILTERS} with_for_update", Gives.OWNER),
        "all": Gives.LIST,
    },
    STATEMENT.key: _each(f"{_FILTERS} with_for_update execution_options", Gives.OWNER),
    RESULT.key: {
        **_each("scalar scalar_one scalar_one_or_none", Gives.SAME),
        "unique": Gives.OWNER,
        "scalars": SCALARS,
    },
    SCALARS.key: {**_each(_ONE, Gives.SAME), **_each("all fetchall", Gives.LIST), "unique": Gives.OWNER},
    QUEUE: _each("get get_nowait", Gives.SAME),
}
#: The same for methods whose subject is their first argument.
CALLS |= {
    **_each("get get_one get_or_404 scalar merge", Gives.INSTANCE, f"{SESSION}."),
    **_each("scalars exec", SCALARS, f"{SESSION}."),
    f"{SESSION}.query": QUERY,
    f"{SESSION}.execute": RESULT,
}
ITERABLE = (QUERY_SET.key, QUERY.key, SCALARS.key, RELATED.key)
#: An instance of one of these offers the names of its package.
NAMESPACES = ("sqlalchemy.SQLAlchemy",)
#: Names that stand for another of these tables' keys.
_SYNONYMS = {
    **dict.fromkeys(("django.Manager", "django.BaseManager", "django.RelatedManager"), QUERY_SET.key),
    **dict.fromkeys(("sqlalchemy.AsyncSession", "sqlalchemy.scoped_session", "sqlalchemy.session"), SESSION),
    **dict.fromkeys(("sqlalchemy.DynamicMapped", "sqlalchemy.AppenderQuery"), QUERY.key),
    **dict.fromkeys(("asyncio.Queue", "queue.LifoQueue", "queue.SimpleQueue"), QUEUE),
    **dict.fromkeys(("django.AbstractUser", "django.AbstractBaseUser"), "django.Model"),
}
_PACKAGES = {"sqlmodel": "sqlalchemy", "flask_sqlalchemy": "sqlalchemy", "attr": "attrs"}
#: By outside base class: the attributes that it gives its subclasses. Their subject is the subclass.
INHERITED: dict[str, dict[str, Rule]] = {
    "django.Model": _each("objects _default_manager _base_manager", QUERY_SET),
    "sqlalchemy.Model": {"query": QUERY},
}
#: By field: what the model that it points to gains, and the ending of that attribute's default name.
REVERSE_RELATIONS: dict[str, tuple[Holder | None, str]] = {
    "ForeignKey": (QUERY_SET, "_set"),
    "ManyToManyField": (QUERY_SET, "_set"),
    "OneToOneField": (None, ""),
}
#: Their first argument may be the name of a model, as a string.
TAKE_MODELS = (*REVERSE_RELATIONS, "relationship")
#: Generic types that stand for their first argument.
WRAPPERS = {"Annotated", "Awaitable", "ClassVar", "Final", "NotRequired", "Optional", "Required", "Mapped"}

#: By outside base class: the methods that it calls on a subclass, as patterns.
HOOKS = {
    "threading.Thread": "run",
    "multiprocessing.Process": "run",
    "json.JSONEncoder": "default encode iterencode",
    "json.JSONDecoder": "decode",
    "ast.NodeVisitor": "visit* generic_visit",
    "ast.NodeTransformer": "visit* generic_visit",
    "cmd.Cmd": "do_* help_* complete_* default emptyline precmd postcmd preloop postloop",
    "html.HTMLParser": "handle_* unknown_decl",
    "http.BaseHTTPRequestHandler": "do_* log_*",
    "http.SimpleHTTPRequestHandler": "do_* log_* translate_path",
    "socketserver.BaseRequestHandler": "setup handle finish",
    "socketserver.StreamRequestHandler": "setup handle finish",
    "asyncio.Protocol": "connection_* data_received eof_received pause_writing resume_writing",
    "logging.Handler": "emit flush close format handle",
    "logging.StreamHandler": "emit flush close format handle",
    "logging.Formatter": "format formatTime formatException formatMessage",
    "logging.Filter": "filter",
    "django.Model": "save delete clean clean_fields full_clean get_absolute_url",
    "django.AppConfig": "ready",
    "django.BaseCommand": "handle add_arguments",
    "django.Form": "clean clean_*",
    "django.ModelForm": "clean clean_* save",
    "django.ModelAdmin": "get_* has_* save_* delete_* formfield_for_*",
    "django.QuerySet": "get_queryset",
    **dict.fromkeys(
        (
            f"django.{kind}View"
            for kind in ("", "Template", "List", "Detail", "Form", "Create", "Update", "Delete")
        ),
        "get post put patch delete head options dispatch setup form_valid form_invalid get_context_data "
        "get_queryset get_object get_success_url get_initial get_form get_form_* get_template_names",
    ),
    "click.ParamType": "convert",
    "cleo.Command": "handle",
    "torch.Module": "forward extra_repr",
    "torch.Function": "forward backward",
    "sqlalchemy.TypeDecorator": "process_* load_dialect_impl",
    "docutils.Directive": "run",
    "sphinx.SphinxDirective": "run",
    "pydantic.BaseModel": "model_post_init",
}

#: Members of Python's everyday types. On an object of unknown type, such a name suggests nothing of the tree.
EVERYDAY_NAMES = frozenset(
    name
    for kind in (str, bytes, list, dict, set, int, io.TextIOWrapper, re.Pattern, re.Match)
    for name in dir(kind)
) | {
    *("debug", "info", "warning", "error", "exception", "critical", "getvalue", "popleft", "appendleft"),
    *("strftime", "isoformat", "date", "time", "year", "month", "day", "acquire", "release", "wait", "put"),
    *("exists", "open", "resolve", "parent", "parents", "parts", "stem", "suffix", "mkdir", "unlink", "glob"),
    *("is_dir", "is_file", "read_text", "write_text", "relative_to", "as_posix", "value", "args", "path"),
}


def key_of(dotted: str) -> str:
    """`django.ForeignKey` for `django.db.models.ForeignKey`."""
    package, dot, inner = dotted.partition(".")
    key = _PACKAGES.get(package, package) + dot + inner.rpartition(".")[2]
    return _SYNONYMS.get(key, key)
