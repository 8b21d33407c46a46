"""The tool that both sides call."""

calls: list[str] = []


def lookup(key: str) -> dict[str, bool]:
    """Looks a key up."""
    calls.append(key)
    return {"found": True}
