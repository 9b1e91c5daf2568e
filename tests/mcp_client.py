"""Ask `cilog mcp` about a failed run, with the official Python client. The test `mcp::` starts it, with a server for the URL.

tests/mcp_client.py CILOG URL
"""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def call(session, tool, **arguments):
    result = (await session.call_tool(tool, arguments)).model_dump(by_alias=True)
    return result["isError"], result["content"][0]["text"]


async def main(cilog, url):
    with tempfile.TemporaryDirectory() as root:
        server = StdioServerParameters(command=cilog, args=["mcp", "--root", root], env=dict(os.environ))
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            tools = (await session.list_tools()).tools
            assert [tool.name for tool in tools] == ["context", "show", "tests", "diff", "report"]

            _, context = await call(session, "context", log=url)
            line = int(re.search(r"^Cause: line (\d+)", context, re.MULTILINE)[1])
            _, around = await call(session, "show", log=url, around=line)
            assert f"> {line}| assertion `left == right` failed" in around and f" {line + 10}|" in around
            size = len((context + around).encode())
            assert size < 8000, size

            has_failed, refusal = await call(session, "show", log=str(Path(__file__).resolve()))
            assert has_failed and "outside" in refusal
    print(f"Two calls gave the cause and the lines around it in {size} bytes.")


asyncio.run(main(*sys.argv[1:]))
