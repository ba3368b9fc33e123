"""libcst's parser, without the work whose results we never read."""

import libcst as cst


def parse(text: str) -> cst.Module:
    return cst.parse_module(text)
