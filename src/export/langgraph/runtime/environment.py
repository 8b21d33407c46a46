"""`${NAME}` in a tool's settings."""

import os
import re
from collections.abc import Iterable

REFERENCE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")


def names_in(settings: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for text in settings for name in REFERENCE.findall(text)))


def expand(setting: str) -> str:
    return REFERENCE.sub(lambda found: os.environ[found[1]], setting)
