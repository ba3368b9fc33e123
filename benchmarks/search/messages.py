"""A project's raised, logged and warned messages, as a user would paste them."""

import ast
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from cases import MessageCase

LEVELS = {"debug", "info", "warning", "error", "exception", "critical"}
MESSAGE_VARIABLES = {"msg", "message", "error_message", "errmsg"}
PERCENT_FIELD = re.compile(r"%(?:\((?P<name>\w+)\))?[-#0+]*\d*(?:\.\d+)?(?P<conversion>[srdifx])")
BRACE_FIELD = re.compile(r"\{(?P<name>[\w.\[\]]*)(?:!(?P<conversion>[rsa]))?(?::[^{}]*)?\}")
#: Stands around a placeholder's hint in a template.
MARK = "\0"
NUMBER = r"count|num|size|len\b|length|port|code|status|time|limit|max|pid|mem|%[difx]"
#: The first pattern that is found in a placeholder's hint gives its values.
VALUES = {
    r"url|uri\b|location": ["https://example.com/shop/items?page=2", "http://example.org/login"],
    r"path|file|dir": ["/srv/app/data/report.csv", "config/settings.py"],
    NUMBER: ["3", "404", "65536"],
    r"request|response": ["<GET https://example.com/catalog>", "<200 https://example.org/>"],
    r"type|cls|class": ["NoneType", "dict", "OrderForm"],
    r"exc|err|reason|\be\b": ["[Errno 111] Connection refused", "division by zero"],
    r"": ["orders", "user_profile", "shop.views.checkout", "default", "utf-9", "42"],
}


def placeholder(hint: str, is_repr: bool) -> str:
    if is_repr and not re.search(NUMBER, hint):
        return f"'{MARK}{hint}{MARK}'"
    return f"{MARK}{hint}{MARK}"


def with_fields(text: str, field: re.Pattern) -> str:
    return field.sub(lambda match: placeholder(match["name"] or match[0], match["conversion"] == "r"), text)


def template_of(node: ast.expr) -> tuple[str, str] | None:
    """The form of a message's expression, and its text with the placeholders marked."""
    match node:
        case ast.Constant(value=str(text)) | ast.BinOp(left=ast.Constant(value=str(text)), op=ast.Mod()):
            if PERCENT_FIELD.search(text):
                return "percent", with_fields(text, PERCENT_FIELD).replace("%%", "%")
            if BRACE_FIELD.search(text):
                return "braces", with_fields(text, BRACE_FIELD)
            return "constant", text
        case ast.Call(func=ast.Attribute(value=ast.Constant(value=str(text)), attr="format")):
            return "braces", with_fields(text, BRACE_FIELD)
        case ast.JoinedStr(values=parts):
            return "f-string", "".join(map(part_of_f_string, parts))
    return None


def part_of_f_string(part: ast.expr) -> str:
    if isinstance(part, ast.Constant):
        return part.value
    return placeholder(ast.unparse(part.value).lower(), part.conversion == ord("r"))


def last_name(node: ast.expr) -> str:
    return ast.unparse(node).rpartition(".")[2]


def message_expressions(module: ast.Module) -> Iterator[tuple[ast.stmt, ast.expr, str]]:
    """Each statement that makes a message, the message, and what is printed in front of it."""
    for node in ast.walk(module):
        match node:
            case ast.Raise(exc=ast.Call(func=error, args=[message, *_])):
                yield node, message, f"{last_name(error)}: "
            case ast.Expr(value=ast.Call(func=function, args=[message, *_])):
                name = last_name(function)
                if name == "warn":
                    yield node, message, "/srv/app/main.py:12: UserWarning: "
                elif name in LEVELS:
                    yield node, message, f"2025-03-14 09:26:53,589 [app] {name.upper()}: "
            case ast.Assign(targets=[ast.Name(id=name)], value=message) if name in MESSAGE_VARIABLES:
                yield node, message, "RuntimeError: "


def filled(template: str, chance: random.Random) -> str:
    parts = template.split(MARK)
    for index in range(1, len(parts), 2):
        values = next(values for pattern, values in VALUES.items() if re.search(pattern, parts[index]))
        parts[index] = chance.choice(values)
    return " ".join("".join(parts).split())


def even_sample(groups: dict[str, list], count: int, chance: random.Random) -> list:
    """Take from each group in turn, so that a rare form is tested too."""
    shuffled = [chance.sample(group, len(group)) for group in groups.values()]
    return [item for turn in zip_longest(*shuffled) for item in turn if item][:count]


def messages(sources: dict[str, str], count: int) -> list[MessageCase]:
    """A seeded sample of the messages with three fixed words or more. A third get their prefix."""
    places, examples = defaultdict(list), defaultdict(list)
    for path, source in sources.items():
        for statement, message, prefix in message_expressions(ast.parse(source)):
            found = template_of(message)
            if not found:
                continue
            form, template = found
            fixed = " ".join(template.split(MARK)[::2])
            if len(re.findall(r"[^\W\d]{2,}", fixed)) < 3:
                continue
            if message.end_lineno > message.lineno:
                form += ", several lines"
            # Nothing in a query tells apart two statements with the same fixed text, so both are right.
            if fixed not in places:
                examples[form].append((fixed, form, template, prefix))
            places[fixed].append((path, statement.lineno, statement.end_lineno))
    chance, cases = random.Random(0), []
    for fixed, form, template, prefix in even_sample(examples, count, chance):
        query = filled(template, chance)
        if chance.random() < 1 / 3:
            query = prefix + query
        cases.append(MessageCase(form, query, tuple(places[fixed])))
    return cases
