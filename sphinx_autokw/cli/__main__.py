"""`python -m sphinx_autokw.cli` is the `sphinx-autokw` command."""

import sys

from .site import main

sys.exit(main())
