"""What each program, command and route of a file sets going."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.facts import Facts
from ...model.markup import Node, Part, Tag
from ...reports.addresses import anchor
from ...reports.explanations import StartedFlow
from ...reports.files import FileReport
from ...reports.starts import Start, StartKind
from ...reports.wording import counted
from ..flows import CAVEAT, flow_blocks
from ..parts import code, in_line, joined, node, paragraph, to_line

_STARTS_SHOWN = 3


def flows(report: FileReport, facts: Facts) -> list[Node]:
    started = report.explanation.started
    if not started.flows:
        return []
    blocks = [node(Tag.DIV, *titled_flow(each), id=flow_anchor(each.starts[0])) for each in started.flows]
    if started.left_out:
        blocks.append(paragraph(f"Not shown: {counted(started.left_out, 'more flow')}.", style="cut"))
    return [*blocks, CAVEAT]


def flow_anchor(start: Start) -> str:
    """That of a start's flow on its file's page."""
    names = [start.receiver.symbol] if start.receiver else []
    names.append(start.function.symbol.rpartition(".")[2] if start.receiver else start.function.symbol)
    return anchor("flow", ".".join(names))


def titled_flow(started: StartedFlow, is_folded: bool = False) -> list[Node]:
    """A flow under what starts it."""
    labels = [to_line(each.declared.path, each.declared.line, *label_of(each)) for each in started.starts]
    title = node(Tag.RUBRIC, *in_line(labels, _STARTS_SHOWN))
    return [title, *flow_blocks(started.flow, is_folded)]


def label_of(start: Start) -> Sequence[Part]:
    """What is typed or requested, or else the file that is run."""
    # An address of which nothing is known says less than its handler's name.
    if start.label and not start.label.strip("…/"):
        unknown = "at an address" if start.kind is StartKind.ROUTE else "under a name"
        return [code(start.function.symbol), f", {unknown} that is not known"]
    if start.label:
        return [code(start.label)]
    return joined([code(start.declared.path), "as a program"], " ")
