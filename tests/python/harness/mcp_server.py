"""A real MCP server: on standard input and output when run, or as an ASGI app."""

import asyncio
import os
import sys
import time

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

STDIO = {"command": sys.executable, "args": [__file__], "env": {"GIVEN": "${ACCESS}"}}


def build():
    server = MCPServer("test")
    notes = []

    @server.tool()
    def remember(note: str) -> dict[str, object]:
        notes.append(note)
        return {"notes": notes, "process": os.getpid()}

    @server.tool()
    def rate(currency: str) -> float:
        if currency == "JPY":
            raise ToolError("no rate for JPY")
        return 1.25

    @server.tool()
    async def page(detail: str = "full") -> str:
        if detail == "slow":
            await asyncio.sleep(600)
        return '{"found": true}' if detail == "brief" else "<html><h1>502 Bad Gateway</h1></html>"

    @server.tool()
    async def wait(seconds: float) -> str:
        await asyncio.sleep(seconds)
        return "waited"

    @server.tool()
    async def freeze(seconds: float) -> str:
        time.sleep(seconds)  # noqa: ASYNC251 (it blocks the whole server)
        return "thawed"

    @server.tool()
    def crash() -> None:
        os._exit(1)

    @server.tool()
    def environment() -> dict[str, str]:
        print("my token is", os.environ.get("GIVEN"), file=sys.stderr, flush=True)
        return {name: os.environ.get(name, "") for name in ("GIVEN", "OPENAI_API_KEY")}

    return server


if __name__ == "__main__":
    build().run()
