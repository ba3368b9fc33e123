"""Answers reach any terminal or pipe."""

import sys
from io import BytesIO, TextIOWrapper

from helpers import SHOP, write

from sphinx_autokw.cli.ask import main


def test_a_pipe_in_a_code_page_gets_what_it_lacks_spelled_out(tmp_path, monkeypatch):
    write(tmp_path, SHOP | {"shop/tea.py": 'def tea():\n    """Café → 茶."""\n'})
    pipe = TextIOWrapper(BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", pipe)
    assert main(["-C", str(tmp_path), "show", "tea"]) == 0
    assert main(["-C", str(tmp_path), "impact", "shop/prices.py"]) == 0
    assert rb"Caf%b -> \u8336." % b"\xe9" in pipe.buffer.getvalue()
