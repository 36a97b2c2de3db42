connectors:
  ping:
    spec: ping.yaml
    base_ulr: http://127.0.0.1:1
    tool_mode: serach
    tools:
      ping: {blockd: true}
  pong:
    spec: ping.yaml
    enabled: perhaps
