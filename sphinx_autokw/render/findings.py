"""The answer of `autokw check`, as text and as JSON."""

from __future__ import annotations

from collections.abc import Sequence

from ..queries.check.findings import FAILING_RULES, Finding
from ..reports.wording import counted

#: Of the findings that do not fail, the text shows so many of each rule.
_OTHERS_SHOWN = 20


def sentence_of(finding: Finding) -> str:
    """Its message, and why it does not fail where that needs saying."""
    if finding.waiver:
        return f"{finding.message} Waived: {finding.waiver}"
    if finding.doubt:
        return f"{finding.message} Not certain: {finding.doubt}."
    return finding.message


def findings_json(findings: Sequence[Finding]) -> list[dict[str, object]]:
    return [
        {
            "rule": each.rule,
            "path": each.path,
            "line": each.line,
            "message": sentence_of(each),
            "fails": each.fails,
        }
        | {"name": each.name, "certain": not each.doubt, "waived": each.waiver or None}
        for each in findings
    ]


def findings_text(findings: Sequence[Finding]) -> str:
    """A line for each, as compilers write them, and then the verdict."""
    lines = [_line(each, "error") for each in findings if each.fails]
    for rule in dict.fromkeys(each.rule for each in findings):
        others = [each for each in findings if each.rule is rule and not each.fails]
        lines += [_line(each, "note" if each.waiver else "warning") for each in others[:_OTHERS_SHOWN]]
        if len(others) > _OTHERS_SHOWN:
            lines.append(f"and {len(others) - _OTHERS_SHOWN:,} more of {rule} (see --json)")
    return "\n".join([*lines, *[""] * bool(lines), verdict(findings)])


def verdict(findings: Sequence[Finding]) -> str:
    if not findings:
        return "Nothing is known to break."
    failing = sum(each.fails for each in findings)
    text = f"{counted(len(findings), 'finding')}, of which {failing or 'none'} fail{'s' * (failing <= 1)}."
    if len(findings) == 1:
        text = f"1 finding, which {'fails' if failing else 'does not fail'}."
    spared = [
        each.rule
        for each in findings
        if not (each.fails or each.doubt or each.waiver or each.rule in FAILING_RULES)
    ]
    options = " ".join(f"--fail-on {rule}" for rule in dict.fromkeys(spared))
    return f"{text} {f'With `{options}`, {len(spared):,} more would.' if spared else ''}".rstrip()


def _line(finding: Finding, level: str) -> str:
    return f"{finding.path}:{finding.line}: {level}: {sentence_of(finding)} [{finding.rule}]"
