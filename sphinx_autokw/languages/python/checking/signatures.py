"""What a function takes, whether some arguments fit that, and how one signature takes less than another."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from .source import last_name


class Signature(NamedTuple):
    """The parameters of a function, by name."""

    positional: tuple[str, ...] = ()
    #: Those that may be given by name, positional ones too.
    keywords: tuple[str, ...] = ()
    required: frozenset[str] = frozenset()
    has_args: bool = False
    has_kwargs: bool = False
    #: As they are shown, with their defaults and the `*` and `/` between them.
    written: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return f"({', '.join(self.written)})"

    def bound(self) -> Signature:
        """Without the parameter that takes the object or the class."""
        first = self.positional[:1]
        keywords = tuple(name for name in self.keywords if name not in first)
        written = self.written[len(first) :]
        written = written[1:] if written[:1] == ("/",) else written
        return Signature(
            self.positional[1:], keywords, self.required - {*first}, self.has_args, self.has_kwargs, written
        )


def signature_of(arguments: ast.arguments) -> Signature:
    positional = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
    required = positional[: len(positional) - len(arguments.defaults)]
    defaults = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    required += [each.arg for each, default in defaults if default is None]
    keywords = tuple(each.arg for each in (*arguments.args, *arguments.kwonlyargs))
    has_args, has_kwargs = bool(arguments.vararg), bool(arguments.kwarg)
    return Signature(
        tuple(positional), keywords, frozenset(required), has_args, has_kwargs, _written(arguments)
    )


def _written(arguments: ast.arguments) -> tuple[str, ...]:
    positional = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    written = list(map(_with_default, positional, defaults))
    if arguments.posonlyargs:
        written.insert(len(arguments.posonlyargs), "/")
    if arguments.vararg or arguments.kwonlyargs:
        written.append(f"*{arguments.vararg.arg if arguments.vararg else ''}")
    written += map(_with_default, (each.arg for each in arguments.kwonlyargs), arguments.kw_defaults)
    return (*written, f"**{arguments.kwarg.arg}") if arguments.kwarg else tuple(written)


def _with_default(name: str, default: ast.expr | None) -> str:
    return f"{name}={ast.unparse(default)}" if default else name


class Field(NamedTuple):
    """A field of a data class, as its generated constructor takes it."""

    has_default: bool
    is_keyword_only: bool
    is_parameter: bool


def fields_of(cls: ast.ClassDef, *, is_keyword_only: bool) -> Iterator[tuple[str, Field]]:
    """The annotated names of a class body."""
    for statement in cls.body:
        if not isinstance(statement, ast.AnnAssign) or not isinstance(statement.target, ast.Name):
            continue
        if last_name(statement.annotation) == "KW_ONLY":
            is_keyword_only = True
        elif "ClassVar" not in ast.unparse(statement.annotation):
            value, options = statement.value, {"default": True} if statement.value else {}
            if isinstance(value, ast.Call) and last_name(value) == "field":
                options = {str(each.arg): getattr(each.value, "value", True) for each in value.keywords}
            has_default = not options.keys().isdisjoint(("default", "default_factory", "None"))
            keyword_only = bool(options.get("kw_only", is_keyword_only))
            yield statement.target.id, Field(has_default, keyword_only, bool(options.get("init", True)))


def signature_of_fields(fields: dict[str, Field]) -> Signature:
    taken = {name: field for name, field in fields.items() if field.is_parameter}
    positional = tuple(name for name, field in taken.items() if not field.is_keyword_only)
    required = frozenset(name for name in taken if not taken[name].has_default)
    names = [
        *positional,
        *["*"] * (len(positional) < len(taken)),
        *(name for name in taken if name not in positional),
    ]
    written = tuple(name if name in required or name == "*" else f"{name}=…" for name in names)
    return Signature(positional, tuple(taken), required, written=written)


def misfit(signature: Signature, call: ast.Call) -> str:
    """Why a call must raise `TypeError`, or nothing. What `*` and `**` bring is assumed to fit."""
    count = len([each for each in call.args if not isinstance(each, ast.Starred)])
    keywords = [each.arg for each in call.keywords if each.arg]
    filled = signature.positional[:count]
    for keyword in keywords:
        if keyword in filled and keyword in signature.keywords:
            return f"gives `{keyword}` twice"
        if keyword not in signature.keywords and not signature.has_kwargs:
            if keyword in signature.positional:
                return f"gives `{keyword}` by name, which is positional-only"
            return f"gives `{keyword}`, which is no parameter"
    most = len(signature.positional)
    if count > most and not signature.has_args:
        return f"gives {count} positional argument{'s' * (count != 1)}, where it takes {most or 'none'}"
    lacking = signature.required - {*filled} - {*keywords}.intersection(signature.keywords)
    if count < len(call.args):
        lacking -= {*signature.positional}
    if len(keywords) < len(call.keywords):
        lacking -= {*signature.keywords}
    ordered = dict.fromkeys((*signature.positional, *signature.keywords))
    return "lacks " + ", ".join(f"`{name}`" for name in ordered if name in lacking) if lacking else ""


def narrowings(old: Signature, new: Signature) -> Iterator[str]:
    """Each way in which a call that fitted the old signature may fail, or mean something else."""
    old_names, new_names = (dict.fromkeys((*each.positional, *each.keywords)) for each in (old, new))
    #: By new name: the old parameter whose place it takes.
    successors = {
        now: was
        for was, now in zip(old.positional, new.positional, strict=False)
        if was not in new_names and now not in old_names
    }
    losses: list[str] = []
    for name in old_names:
        successor = next((now for now, was in successors.items() if was == name), "")
        if not name.startswith("_") or (name in old.required and not successor):
            losses += _losses(name, successor, old, new)
    # One parameter that is put in or taken out moves all that follow it.
    later_moves = [each for each in losses if "has moved" in each][1:]
    yield from (each for each in losses if each not in later_moves)
    for name in new_names:
        was = successors.get(name, name)
        if name in new.required and was not in old.required:
            yield (
                f"`{name}` has no default any more" if name in old_names else f"`{name}` is new and required"
            )
    if old.has_args and not new.has_args:
        yield "it takes no `*args` any more"
    if old.has_kwargs and not new.has_kwargs:
        yield "it takes no `**kwargs` any more"


def _losses(name: str, successor: str, old: Signature, new: Signature) -> Iterator[str]:
    is_swallowed = new.has_kwargs and name not in new.required
    loses_name = name in old.keywords and name not in new.keywords and not is_swallowed
    if successor:
        if loses_name or (name in old.keywords and successor in new.required):
            yield f"`{name}` is now `{successor}`"
    elif name not in (*new.positional, *new.keywords):
        is_taken = name in old.positional and (
            not new.has_args or old.positional.index(name) < len(new.positional)
        )
        if loses_name or is_taken:
            yield f"`{name}` is gone"
    elif loses_name:
        yield f"`{name}` is now positional-only"
    elif name in old.positional and name not in new.positional:
        yield f"`{name}` is now keyword-only"
    elif name in old.positional and old.positional.index(name) != new.positional.index(name):
        yield f"`{name}` has moved to position {new.positional.index(name) + 1}"
