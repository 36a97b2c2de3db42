connectors:
  desk:
    spec: desk.yaml
    base_url: ${DESK_URL}
    headers: {X-Api-Version: "${DESK_VERSION:2}"}
    auth: {provider: static_token, secret_key: DESK_SECRET}
    exclude: [tag:admin]
    tools:
      create_ticket:
        name: open_ticket
        description: Open a ticket for our team.
        keywords: [incident]
        arguments:
          team: {value: "${DESK_TEAM}"}
          subject: {description: One line., aliases: [title]}
        result: {jq: "{id}"}
      delete_ticket: {blocked: true}
  weather:
    spec: weather.json
    overlays: [weather-fixes.yaml]
  retired:
    spec: absent.yaml
    enabled: false
