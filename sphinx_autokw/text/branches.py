"""The conditions and loops that enclose a line. Indentation shows them in any language."""

import re
from collections.abc import Iterator, Sequence

from .lines import one_line

_BRANCH = re.compile(
    r"(?:\} *)?(?:if|elif|else|for|while|case|except|catch|switch|match|default:)(?![\w.(]| =)"
    r"|(?:\} *)?(?:if|for|while|catch|switch)\(|[^=\n]{0,200}= (?:if|match) "
).match
#: One side of a conditional expression, or a function of one line that is kept for later.
_MAY_NOT_RUN = re.compile(r"\? |: new |\w+: (?:async )?\([^()]*\) => [^{]").match
_MAX_DEPTH = 255
#: An arm of Rust's `match`. A function of JavaScript has an arrow too, but stands under no `match`.
_ARM = re.compile(r"(.+?) =>").match
_OPENS_AN_ARM = re.compile(r"[A-Z][\w:]* \{").fullmatch
_MATCH = re.compile(r"\bmatch .*\{$").search
_SUBJECT = re.compile(r"\b(?:match|switch)\b *(?:.*; )?(.*?) *[:{]$").search
_CONDITION = re.compile(
    r"(?:if|elif|else|case|except|catch)\b|default:|(?:let [^=]*= |return |\w+\()if "
).match
_CALLBACK = re.compile(
    r"(?:(?:const|let|var) \w+ = |[\w$]+\.[\w$.]+ = |\w+: |return "
    r"|.*\b(?:on|once|addEventListener|setTimeout)\(.*)"
    r"(?:async )?(?:function\b.*|(?:\([^()]*\)|\w+)(?:: [^=]+)? => )\{$"
    r"|(?:\w+ :?= |\w+: +|return )func\(.*\{$"
    r"|(?:(?:async )?function |async )\w+ ?\(.*\{$|.*\bnew [A-Z][\w<>., ?]*\([^()]*\) \{$"
).match
_IF = re.compile(r"if\b").match
_WRAPPED_IF = re.compile(r"\w+\(if .*\{$").match
_RETURN = re.compile(r"return\b").match
#: The head of a condition that has its statement on its own line.
_SHORT_IF = re.compile(
    r"((?:else )?if ?\((?:[^()]|\((?:[^()]|\([^()]*\))*\))++\)) *(?:\{ *)?"
    r"(?!(?:and|or|in|is|not|if|as)\b)(\w.*)"
).fullmatch
#: What only one side of `a ? b : c`, `a or b` or `b if a else c` works out.
_CHOICES = re.compile(r"(?:^| )(?:\?\??|or|\|\|) (.+)|(\S.*) if .+ else\b(.*)").search
_GOES_ON_AFTER, _GOES_ON_WITH = ("&&", "||", "\\", ","), ("&&", "||", ".", "and ", "or ")
_LONGEST_HEAD, _LONGEST_LINE = 12, 300


def depths_of(lines: Sequence[str]) -> dict[int, int]:
    """By line: how many branches enclose it."""
    depths = {}
    open_branches: list[int] = []
    for number, line in enumerate(lines, 1):
        code = line.lstrip()
        indent = len(line) - len(code)
        # Such a line goes on with the branch's own head.
        if code and code[0] not in "){":
            while open_branches and open_branches[-1] >= indent:
                open_branches.pop()
        if depth := len(open_branches) + bool(_MAY_NOT_RUN(code)):
            depths[number] = min(depth, _MAX_DEPTH)
        if _BRANCH(code):
            open_branches.append(indent)
    return depths


class Conditions:
    """The conditions of one file. Its lines count from 1."""

    def __init__(self, lines: Sequence[str], bare: Sequence[str]) -> None:
        """Neither has comments, and `bare` has no strings."""
        self._lines, self._bare = ["", *lines], ["", *(line.strip() for line in bare)]
        self._indents = [len(line) - len(line.lstrip()) for line in self._lines]
        #: By line: the one that it is indented under, and the last before it with its own indentation.
        self._outer, self._before = [0] * len(self._bare), [0] * len(self._bare)
        #: By line: the last that is indented under it, and the nearest `if` before it that returns.
        self._last, self._exit = [0] * len(self._bare), [0] * len(self._bare)
        open_lines = [0]
        for number, code in enumerate(self._bare):
            if code and (code[0] not in ")]{}" or code.startswith(("} else", "} catch", "} finally"))):
                while open_lines[-1] and self._indents[open_lines[-1]] >= self._indents[number]:
                    self._before[number] = open_lines.pop()
                self._outer[number], self._last[open_lines[-1]] = open_lines[-1], number
                before = self._before[number]
                self._exit[number] = before if self._returns(before) else self._exit[before]
                open_lines.append(number)
            else:
                self._outer[number] = open_lines[-1]

    def above(self, line: int, first: int, name: str) -> list[int]:
        """The first lines of the conditions around a name on a line, from the innermost up to `first`."""
        short = _SHORT_IF(self._bare[line])
        heads = [line] if self._is_arm(line) or (short and name not in short[1] and name in short[2]) else []
        head = self._outer[line]
        while head > first:
            is_condition = _CONDITION(self._bare[head].lstrip("} ")) and self._end_of(head) < line
            if is_condition or self._is_arm(head) or self.is_callback(head):
                heads.append(head)
            head = self._outer[head]
        return heads

    def exits(self, line: int, first: int) -> Iterator[tuple[int, int]]:
        """Each `if` that returns before a line of its function is reached, with the line that does so."""
        while line > first and not self.is_callback(line):
            head = self._exit[line]
            while head > first:
                yield head, self._last[head] or head
                head = self._exit[head]
            line = self._outer[line]

    def assigns(self, name: str, first: int, line: int) -> bool:
        """Whether a name may get a new value between two lines."""
        assignment = re.compile(
            rf"(?:[\w, ]*, *)?{name}\b[\w, ]*[|&]?=(?!=)|.*\b(?:as {name}\b|{name} :=)"
        ).match
        return any(map(assignment, self._bare[first + 1 : line]))

    def is_a_choice(self, line: int, name: str) -> bool:
        """Whether a name stands on only one side of a conditional expression."""
        code = self._bare[line]
        if code.startswith(": ") and self._bare[line - 1].startswith("? "):
            return True
        sides = None if len(code) > _LONGEST_LINE or _BRANCH(code) else _CHOICES(code)
        return bool(sides and code.count(name) == 1 and any(name in each for each in sides.groups("")))

    def text(self, head: int) -> str:
        """A condition as it is written, with its keyword and without its braces."""
        if self._is_arm(head) and (arm := _ARM(self._lines[head].strip())):
            return f"case {arm[1]}"
        if self._is_arm(head):
            return f"case {self._lines[head].strip()} … }}"
        if short := _SHORT_IF(self._lines[head].strip()):
            return short[1]
        lines = (line.strip() for line in self._lines[head : self._end_of(head) + 1])
        return one_line("\n".join(lines)).strip("{}: ")

    def subject(self, case: int) -> str:
        """What the `match` or `switch` of a case looks at, if that stands on one line."""
        head = case
        # A case of Go is not indented under its switch.
        while self._bare[head].startswith(("case", "default")) and self._before[head]:
            head = self._before[head]
        found = _SUBJECT(self._lines[head].strip()) if head != case else None
        found = found or _SUBJECT(self._lines[self._outer[case]].strip())
        return found[1] if found else ""

    def is_callback(self, head: int) -> bool:
        """Whether a line opens a function that is kept for later, or that handles an event."""
        return bool(_CALLBACK(self._bare[head]))

    def before(self, head: int) -> int:
        """The condition that an `else` belongs to."""
        return self._before[head]

    def _returns(self, head: int) -> bool:
        if not _IF(self._bare[head]):
            return False
        short = _SHORT_IF(self._bare[head])
        return bool(_RETURN(short[2] if short else self._bare[self._last[head]]))

    def _is_arm(self, line: int) -> bool:
        return bool(
            (_ARM(self._bare[line]) or _OPENS_AN_ARM(self._bare[line]))
            and _MATCH(self._bare[self._outer[line]])
        )

    def _end_of(self, head: int) -> int:
        depth = 0
        for number in range(head, min(head + _LONGEST_HEAD, len(self._bare) - 1)):
            code = self._bare[number]
            depth += sum(map(code.count, "([")) - sum(map(code.count, ")]"))
            goes_on = code.endswith(_GOES_ON_AFTER) or self._bare[number + 1].startswith(_GOES_ON_WITH)
            if (depth <= 0 and not goes_on) or _WRAPPED_IF(code):
                return number
        return len(self._bare)
