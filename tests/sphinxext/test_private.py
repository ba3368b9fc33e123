"""Our patches give way to a Sphinx that has changed."""

import errno
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import differing
from sphinx.builders import html

from sphinx_autokw.sphinxext import private


def test_a_patch_without_its_target_is_skipped():
    builder = SimpleNamespace(indexer=None, env=SimpleNamespace())
    private.around_writing(builder, pytest.fail)
    private.keep_indexes(builder, search=True, inventory=True)
    private.drop_pickled_doctree(builder.env, "index")
    with (
        private.on_all_cores(builder, 2),
        private.remembered_stems(builder),
        private.lean_translators(builder),
        private.without_local_tocs(builder, ["index"]),
        private.remembered_addresses(builder),
        private.shared_toctrees(builder, ["index"]),
    ):
        assert vars(builder) == {"indexer": None, "env": SimpleNamespace()}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failed_write_is_noticed_whatever_sphinx_says_of_it(shop, monkeypatch, jobs):
    write_text = Path.write_text

    def fill_up(file, text, **options):
        write_text(file, text[:100] if file.name == "cart.py.html" else text, **options)
        if file.name == "cart.py.html":
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_text", fill_up)
        patch.setattr(html, "__", lambda message: message.replace("error writing file", "no luck with"))
        assert "Some pages could not be written" in shop.build(jobs=jobs, warns=True).warnings
    assert differing(shop.build(), shop.build_clean()) == []
