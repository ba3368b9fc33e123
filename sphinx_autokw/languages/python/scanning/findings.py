"""Patterns and performance notes, from what the walk saw once its names are resolved."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ....model.kinds import FUNCTION_KINDS, NoteKind, SymbolKind
from .. import expressions as step
from .records import PendingSymbol, WalkResult
from .scopes import Chain, expression_of

#: By rule: its section and its message.
RULES = {
    "main": (NoteKind.ARCHITECTURE, "Runs as a script"),
    "dataclass": (NoteKind.PATTERNS, "Data classes and other records"),
    "enum": (NoteKind.PATTERNS, "Enumerations"),
    "protocol": (NoteKind.PATTERNS, "Protocols"),
    "abstract-class": (NoteKind.PATTERNS, "Abstract classes"),
    "metaclass": (NoteKind.PATTERNS, "Metaclasses"),
    "descriptor": (NoteKind.PATTERNS, "Descriptors"),
    "context-manager": (NoteKind.PATTERNS, "Context managers"),
    "generator": (NoteKind.PATTERNS, "Generators"),
    "async": (NoteKind.PATTERNS, "Async functions"),
    "decorator": (NoteKind.PATTERNS, "Decorators"),
    "registry": (NoteKind.PATTERNS, "Registries"),
    "optional-import": (NoteKind.PATTERNS, "Imports guarded by try"),
    "deprecation": (NoteKind.PATTERNS, "Deprecations"),
    "cache": (NoteKind.PERFORMANCE, "Keeps results in a cache"),
    "threads": (NoteKind.PERFORMANCE, "Runs work in threads"),
    "lock": (NoteKind.PERFORMANCE, "Makes a lock, on which threads may wait"),
    "processes": (NoteKind.PERFORMANCE, "Starts processes"),
    "jit": (NoteKind.PERFORMANCE, "Compiles code just in time"),
    "gpu": (NoteKind.PERFORMANCE, "Moves data to the GPU, or waits for it"),
    "deep-loops": (NoteKind.PERFORMANCE, "Nests loops four deep"),
}

_CALLS = {
    "cache": "functools.cache functools.lru_cache cachetools.cached",
    "threads": "threading.Thread threading.Timer concurrent.futures.ThreadPoolExecutor asyncio.to_thread "
    "multiprocessing.pool.ThreadPool",
    "lock": "threading.Lock threading.RLock threading.Condition threading.Semaphore",
    "processes": "multiprocessing.Process multiprocessing.Pool concurrent.futures.ProcessPoolExecutor "
    "subprocess.run subprocess.Popen subprocess.call subprocess.check_call subprocess.check_output "
    "os.fork asyncio.create_subprocess_exec torch.multiprocessing.spawn",
    "jit": "numba.jit numba.njit numba.cuda.jit triton.jit jax.jit torch.compile torch.jit.script "
    "torch.jit.trace tensorflow.function",
    "gpu": "torch.cuda.synchronize cupy.asarray jax.device_put",
}
_RULE_OF_CALL = {name: rule for rule, names in _CALLS.items() for name in names.split()}
_DATA_DECORATORS = re.compile(
    r"(?:pydantic\.)?dataclasses\.dataclass|attrs?\.(?:s|attrs|define|frozen|mutable)"
)
_RULE_OF_BASE = {
    "NamedTuple": "dataclass",
    "TypedDict": "dataclass",
    "Protocol": "protocol",
    "ABC": "abstract-class",
    "type": "metaclass",
    "ABCMeta": "metaclass",
    **dict.fromkeys(("Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"), "enum"),
}
_RULE_OF_METHOD = {"__enter__": "context-manager", "__aenter__": "context-manager", "__get__": "descriptor"}
_DEPRECATION = re.compile(r"Deprecat|RemovedIn\w+Warning")


def findings(found: WalkResult) -> Iterator[tuple[str, int]]:
    """Each finding's rule and offset."""
    yield from found.findings
    by_name = {definition.name: definition for definition in found.definitions}
    for definition in found.definitions:
        if definition.kind == SymbolKind.CLASS:
            yield from _of_class(definition)
        elif definition.kind in FUNCTION_KINDS:
            yield from _of_function(definition, by_name)
    applied = {expression_of(chain) for each in found.definitions for _, chain in each.decorators}
    for function in (each for each in found.definitions if each.kind is SymbolKind.FUNCTION):
        if step.SYMBOL + function.name in applied:
            yield "decorator", function.offset
    for target, offset in found.calls:
        if rule := _RULE_OF_CALL.get(step.dotted(expression_of(target))):
            yield rule, offset
        elif target[1].endswith(" cuda") and _is_tensor_method(target, found):
            yield "gpu", offset
    deprecations = {
        id(access.target)
        for access in found.accesses
        if access.action == "warn" and any(_is_deprecation(value) for _, value, _ in access.arguments[1:])
    }
    if deprecations:
        yield from (("deprecation", offset) for target, offset in found.calls if id(target) in deprecations)


def _is_tensor_method(target: Chain, found: WalkResult) -> bool:
    """`x.cuda()` moves a tensor, but a module's `cuda()` may do anything."""
    imported = step.dotted(expression_of(target))
    uses_torch = any(each.name.partition(".")[0] == "torch" for each in found.imports)
    return uses_torch and (not imported or step.CALL in imported)


def _is_deprecation(category: Chain | None) -> bool:
    return bool(_DEPRECATION.search(expression_of(category).rpartition(" ")[2]))


def is_data_class(cls: PendingSymbol) -> bool:
    return any(_DATA_DECORATORS.fullmatch(step.dotted(expression_of(chain))) for _, chain in cls.decorators)


def _of_class(definition: PendingSymbol) -> Iterator[tuple[str, int]]:
    if is_data_class(definition):
        yield "dataclass", definition.offset
    if definition.decorated("deprecated"):
        yield "deprecation", definition.offset
    for _, chain in definition.bases:
        package, _, name = step.dotted(expression_of(chain)).rpartition(".")
        if package in ("", "typing", "typing_extensions", "abc", "enum") and name in _RULE_OF_BASE:
            yield _RULE_OF_BASE[name], definition.offset


def _of_function(function: PendingSymbol, by_name: dict[str, PendingSymbol]) -> Iterator[tuple[str, int]]:
    owner = by_name.get(function.scope.name)
    if function.decorated("overload"):
        return
    if function.kind == SymbolKind.METHOD and owner:
        if function.short_name in _RULE_OF_METHOD:
            yield _RULE_OF_METHOD[function.short_name], owner.offset
        if function.decorated("abstractmethod"):
            yield "abstract-class", owner.offset
    if any(
        expression_of(chain).endswith("contextmanager") for _, chain in function.decorators
    ) or function.decorated("contextmanager", "asynccontextmanager"):
        yield "context-manager", function.offset
    elif function.yields and not function.decorated("fixture", "inlineCallbacks", "coroutine"):
        yield "generator", function.offset
    if function.is_async:
        yield "async", function.offset
    if function.decorated("deprecated"):
        yield "deprecation", function.offset
    if function.registers_at is not None and re.search(
        r"(?<!un)(?<!de)register", function.name, re.IGNORECASE
    ):
        *_, outermost = function, *_enclosing_functions(function, by_name)
        yield "registry", outermost.offset
    decorator = owner and _decorator_around(function, owner, by_name)
    if decorator:
        yield "decorator", decorator.offset


def _decorator_around(
    inner: PendingSymbol, owner: PendingSymbol, by_name: dict[str, PendingSymbol]
) -> PendingSymbol | None:
    """The decorator whose work an inner function does, if any."""
    if owner.kind is SymbolKind.CLASS:
        return None
    if inner.decorated("wraps"):
        # A decorator with arguments is known by its outermost function.
        for outer in _enclosing_functions(owner, by_name):
            if not _returns(outer, owner):
                break
            owner = outer
        is_decorator = _returns(owner, inner) or owner.name != inner.scope.name
    else:
        is_decorator = _returns(owner, inner) and _gives_back_its_function(inner)
    return owner if is_decorator else None


def _enclosing_functions(
    function: PendingSymbol, by_name: dict[str, PendingSymbol]
) -> Iterator[PendingSymbol]:
    """The nearest first."""
    outer = by_name.get(function.scope.name)
    while outer and outer.kind in FUNCTION_KINDS:
        yield outer
        outer = by_name.get(outer.scope.name)


def _returns(function: PendingSymbol, inner: PendingSymbol) -> bool:
    return any(expression_of(value) == step.SYMBOL + inner.name for value in function.values)


def _gives_back_its_function(function: PendingSymbol) -> bool:
    if len(function.parameters) != 1 or not function.values:
        return False
    (name,) = function.parameters
    returns_it = all(
        value and getattr(value[0], "name", "") == name and not value[1] for value in function.values
    )
    return returns_it and name in ("f", "fn", "func", "function", "cls", "klass")
