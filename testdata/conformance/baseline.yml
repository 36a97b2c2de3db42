# The checks of the official MCP conformance suite that nw is expected to fail.
# `make conformance` fails on any other, and on one of these that starts to pass.
#
# Scenarios that are not run, because they test what the server does not offer:
# resources, prompts, completion, logging, sampling, elicitation, input
# requests, tasks, skills, x-mcp-header parameters, sessions and resumed streams.
# Before 2026-07-28, server-sse-multiple-streams needs a session too.
server:
  # These want a tool that needs a client capability. No tool of nw's does.
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400

  # These list prompts and resources, which the server does not declare.
  - caching:sep-2549-prompts-list-caching-hints
  - caching:sep-2549-resources-list-caching-hints
  - caching:sep-2549-resources-templates-list-caching-hints
