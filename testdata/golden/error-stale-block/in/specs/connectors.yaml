connectors:
  ping:
    spec: ping.yaml
    exclude: [tag:admin]
    tools:
      pnig: {blocked: true}
