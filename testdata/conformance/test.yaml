openapi: 3.1.0
info: {title: Conformance fixture, version: "1"}
paths:
  /echo:
    get:
      operationId: echo
      summary: Repeat a text.
      parameters: [{name: text, in: query, required: true, schema: {type: string}}]
      responses: &ok {"200": {description: The answer.}}
  /text/simple: {get: {operationId: simpleText, summary: Answer with text., responses: *ok}}
  /text/logging: {get: {operationId: loggingTool, summary: Answer without a log message., responses: *ok}}
  /text/stream: {get: {operationId: streamingElicitation, summary: Answer without a question., responses: *ok}}
  /image/alone: {get: {operationId: imageContent, summary: Answer with an image., responses: *ok}}
  /audio: {get: {operationId: audioContent, summary: Answer with a sound., responses: *ok}}
  /bytes: {get: {operationId: embeddedResource, summary: Answer with bytes., responses: *ok}}
  /error: {get: {operationId: errorHandling, summary: Answer with an error., responses: *ok}}
