"""The settings of a Sphinx build, from the project's files, `conf.py` and `-D`."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from dataclasses import astuple, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sphinx.errors import ConfigError
from sphinx.util import logging

from ..config import from_command_line, load_settings, merge_definitions
from ..settings import DEFAULTS, PREFIX, Settings, UserError, is_meant_as_setting, unknown_setting
from . import private

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.config import Config

logger = logging.getLogger(__name__)

#: All settings as one value, so that Sphinx reads the documents again when a file changes one.
_IN_EFFECT = "sphinx_autokw_settings"


def register(app: Sphinx) -> None:
    """Make each setting known to Sphinx."""
    for name, default in DEFAULTS.items():
        # `read_settings` checks the values, and says more than Sphinx would.
        app.add_config_value(PREFIX + name, _as_in_conf(default), "env", Any)
    app.add_config_value(_IN_EFFECT, "", "env", str)
    app.connect("config-inited", _note_settings, priority=900)


def settings_of(app: Sphinx) -> Settings:
    """The checked settings. A mistake that could publish the wrong files stops the build."""
    return _settings(app, _warn)


def _as_in_conf(default: object) -> object:
    return list(default) if isinstance(default, tuple) else default


def _note_settings(app: Sphinx, config: Config) -> None:
    config[_IN_EFFECT] = repr(astuple(_settings(app, lambda message: None))[1:])


def _settings(app: Sphinx, warn: Callable[[str], None]) -> Settings:
    config = app.config
    in_conf, overrides = private.given_values(config)
    for name in sorted({*in_conf, *overrides}):
        if name not in config and (is_meant_as_setting(name) or (name in overrides and name in DEFAULTS)):
            raise ConfigError(unknown_setting(name))
    conf, defined = {}, {}
    for name, default in DEFAULTS.items():
        key = PREFIX + name
        if key in overrides:
            text = overrides[key]
            defined[name] = (
                from_command_line(name, _with_earlier(key, text)) if isinstance(text, str) else text
            )
            if name == "exclude":
                conf[name] = in_conf.get(key)
        elif key in in_conf or config[key] != _as_in_conf(default):
            conf[name] = config[key]
    try:
        return replace(load_settings([conf, defined], Path(app.confdir), warn), publishes=True)
    except UserError as error:
        raise ConfigError(str(error)) from None


def _with_earlier(name: str, text: str) -> str:
    """Of two `-D` for one name sphinx-build keeps the last, which would publish what the first excludes."""
    words = (re.sub(r"^(?:-[A-Za-z]*D=?|--define=)", "", word) for word in sys.argv)
    definitions = [word for word in words if word.startswith(f"{name}=")]
    if definitions[-1:] == [f"{name}={text}"]:
        return merge_definitions(definitions)[name]
    return text


def _warn(message: str) -> None:
    logger.warning("%s", message, type="autokw", subtype="config", once=True)
