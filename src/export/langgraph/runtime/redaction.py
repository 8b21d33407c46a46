"""Keeps secrets out of logs, results and prompts."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote, quote_plus

from .environment import names_in
from .settings import Transport
from .values import Json

MARK = "[redacted]"

_WORDS = r"key|token|secret|passw(?:or)?d|passphrase|credentials?|authorization|cookie|signature"
_SECRET_NAME = re.compile(rf"(?:{_WORDS}|(?:^|_)(?:pass|pat|pwd|auth))$", re.IGNORECASE)
_LOOKALIKES = re.compile(
    rf"""(
        \b(?:bearer|basic)\ (?=[\w.~+/=-]{{8}})(?![a-z]+\b(?![.~+/=-]))
        | (?:{_WORDS})\\?["']\s?[:=]\s?\\?["']
        | (?:{_WORDS})=
        | (?:api[-_]?key|token|secret|password):\ (?=[^\s"']*\d)
        | ://[^\s/:@]+:(?=[^\s/@]+@)
    )(?:(?<=["'])[^"'\\]+|[^\s"'&<>@,;]+)""",
    re.IGNORECASE | re.VERBOSE,
)
# In an address: a password, a value in the query, or a path segment as long as a token.
_INSIDE_ADDRESS = re.compile(r"://[^/:@]*:([^/@]+)@|[?&][^=&]+=([^&#]{12,})|(?<!/)/([\w:-]{20,})")

# What people give a local model server for a key, such as "anything".
_DUMMY = re.compile(r"[a-z-]{,12}")

# Replacing anything shorter would damage ordinary data.
_SHORTEST = 8
_SHORTEST_BY_NAME = 4


class Redactor:
    def __init__(self, transports: Sequence[Transport]) -> None:
        forms = {
            form
            for secret in _secrets(transports)
            for form in (
                secret,
                quote(secret, safe=""),
                quote(secret),
                quote_plus(secret),
                json.dumps(secret)[1:-1],
                secret.replace("/", r"\/"),
            )
        }
        self._forms = sorted(forms, key=len, reverse=True)

    def redact(self, value: Json) -> Json:
        match value:
            case str():
                for form in self._forms:
                    value = value.replace(form, MARK)
            case list():
                return [self.redact(item) for item in value]
            case dict():
                return {self.redact(key): self.redact(item) for key, item in value.items()}
        return value

    def scrub(self, text: str) -> str:
        return _LOOKALIKES.sub(lambda found: found[1] + MARK, self.redact(text))


def _secrets(transports: Sequence[Transport]) -> Iterator[str]:
    addresses = [address for via in transports for address in via.addresses()]
    guarded = names_in(
        [setting for via in transports for setting in via.credentials()]
        + [address.partition("?")[2] for address in addresses]
        + [address.rpartition("@")[0] for address in addresses]
    )
    used = {*guarded, *names_in(addresses)}
    for name, value in os.environ.items():
        value = value.strip()
        if name.endswith("_API_KEY") and name not in used and _DUMMY.fullmatch(value):
            continue
        if _SECRET_NAME.search(name) and name != "PWD":
            shortest = _SHORTEST_BY_NAME if name in used else _SHORTEST
        elif name in guarded:
            shortest = _SHORTEST
        else:
            if name in used:
                yield from ("".join(parts) for parts in _INSIDE_ADDRESS.findall(value))
            continue
        if len(value) >= shortest:
            yield value
            # A server may echo the token of "Bearer <token>" by itself.
            yield from (word for word in value.split()[1:] if len(word) >= _SHORTEST)
