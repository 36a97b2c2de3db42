"""FastMCP on a spec, set up for speed as its docs allow. Usage: SPEC API list|search [PORT]"""

import json
import sys

import httpx
from fastmcp import FastMCP

spec, api, mode = sys.argv[1:4]
with open(spec) as file:
    server = FastMCP.from_openapi(json.load(file), client=httpx.AsyncClient(base_url=api), validate_output=False)
if mode == "search":
    from fastmcp.server.transforms.search import BM25SearchTransform

    server.add_transform(BM25SearchTransform())
if len(sys.argv) > 4:
    server.run("http", host="127.0.0.1", port=int(sys.argv[4]), stateless_http=True, json_response=True, show_banner=False, log_level="warning")
else:
    server.run(show_banner=False, log_level="warning")
