# The suite calls tools by fixed names, and nw names a tool <connector>_<action>.
connectors:
  test:
    spec: test.yaml
    base_url: ${FIXTURE_URL}
  # This one is here to hold schema.go, which gives json_schema_2020_12_tool.
  json:
    spec: test.yaml
    base_url: ${FIXTURE_URL}
    include: [path:/echo]
