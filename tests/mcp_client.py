"""Drives `summarize mcp` with the official Python client: mcp_client.py BINARY"""

import asyncio
import re
import sys
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

LEASE = """# Lease

## Rent

The tenant pays a rent of 900 euros each month. Late rent carries a fee of 25 euros.

## Repairs

The landlord repairs the roof and the boiler. The tenant reports each fault within three days.
"""
SECRET = "The safe opens with 4711."
# The client's way to connect, and the protocol that it must arrive at.
PROTOCOLS = {"auto": "2026-07-28", "legacy": "2025-11-25"}


async def call(client: Client, tool: str, *, fails: bool = False, **arguments: object) -> str:
    result = await client.call_tool(tool, arguments)
    (content,) = result.content
    assert isinstance(content, TextContent) and bool(result.is_error) == fails, result
    return content.text


async def check_tools(client: Client) -> None:
    tools = (await client.list_tools()).tools
    assert [tool.name for tool in tools] == ["summarize", "ask", "outline", "read", "find"]
    assert all(tool.annotations and tool.annotations.read_only_hint for tool in tools)

    answer = await call(client, "ask", question="Who repairs the boiler?")
    assert "The landlord repairs the roof and the boiler. [lease.md, Repairs]" in answer, answer
    assert "may not answer" in await call(client, "ask", question="Who composed the symphony?")
    brief = await call(client, "summarize", path="lease.md", section="Rent")
    assert "900 euros each month. [Rent]" in brief and "roof" not in brief, brief
    assert "lease.md: Lease" in await call(client, "outline")
    assert "Repairs" in await call(client, "outline", path="lease.md")
    assert "[lease.md, Rent]" in await call(client, "find", quote="a fee of 25 euros")
    assert (await call(client, "find", quote="a fee of 35 euros")).startswith("Not found")

    page = await call(client, "read", path="lease.md", tokens=20)
    start = re.search(r"start (\d+)", page)
    assert start and "900 euros" in page and "boiler" not in page, page
    rest = await call(client, "read", path="lease.md", start=int(start[1]))
    assert "900 euros" not in rest and "three days" in rest, rest


async def check_bad_calls(client: Client, root: Path) -> None:
    await call(client, "ask", fails=True)
    await call(client, "ask", question="Why?", tokens=-1, fails=True)
    await call(client, "read", path="lease.md", section="Pets", fails=True)
    for path in ("../secret.txt", "link.txt", "up/secret.txt", ".env", str(root / "secret.txt")):
        assert "no file or folder" in await call(client, "read", path=path, fails=True)
    assert "4711" not in await call(client, "ask", question="What opens the safe?")


async def check_changes(client: Client, served: Path) -> None:
    for day in ("Monday", "Friday"):
        (served / "bins.txt").write_text(f"The bins are emptied on {day}.")
        assert day in await call(client, "ask", question="When are the bins emptied?")
    (served / "bins.txt").unlink()
    assert "Friday" not in await call(client, "ask", question="When are the bins emptied?")


async def check(binary: str, mode: str, root: Path) -> None:
    served = root / "served"
    served.mkdir()
    (served / "lease.md").write_text(LEASE)
    (served / ".env").write_text(SECRET)
    (root / "secret.txt").write_text(SECRET)
    (served / "link.txt").symlink_to(root / "secret.txt")
    (served / "up").symlink_to(root)
    server = StdioServerParameters(command=binary, args=["mcp", str(served)])
    async with Client(server, mode=mode) as client:
        assert client.protocol_version == PROTOCOLS[mode], client.protocol_version
        await check_bad_calls(client, root)
        await check_tools(client)
        await check_changes(client, served)


if __name__ == "__main__":
    for each in PROTOCOLS:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(check(sys.argv[1], each, Path(folder)))
