"""The answer of `autokw path` as text."""

from collections.abc import Iterator

from ..queries.path import Chain, Step
from .entry_text import place_line


def chain_text(chain: Chain) -> str:
    """Each step with its reason and the line that shows it, or else where the trail is lost."""
    if chain.steps:
        return "\n".join(
            [place_line(chain.steps[0]), *(row for step in chain.steps[1:] for row in _rows(step))]
        )
    start, goal = (end.symbol or end.path for end in (chain.start, chain.goal))
    reached = "1 definition" if chain.reached == 2 else f"{chain.reached - 1:,} definitions"
    lines = [f"No chain of calls is known from {start} to {goal}. The first leads to {reached}."]
    if chain.lost:
        lines += [
            "",
            "The trail may be lost at:",
            *(f"  {row}" for step in chain.lost for row in _rows(step)),
        ]
    else:
        lines.append("A call by a computed name, or from outside the tree, would not be seen.")
    return "\n".join(lines)


def _rows(step: Step) -> Iterator[str]:
    yield f"{place_line(step)}  {step.reason}"
    if step.site:
        yield f"    {step.site.path}:{step.site.line}  {step.site.text}".rstrip()
