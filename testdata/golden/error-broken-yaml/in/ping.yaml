openapi: 3.0.3
info:
  title: Ping: the API
paths: {}
