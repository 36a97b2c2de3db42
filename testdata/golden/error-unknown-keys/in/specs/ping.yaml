openapi: 3.0.3
info: {title: Ping, version: "1"}
servers: [{url: "http://127.0.0.1:1"}]
security: []
paths:
  /ping:
    get: {operationId: ping, responses: {"200": {description: Pong.}}}
