openapi: 3.1.0
info: {title: Help desk, version: "2"}
paths:
  /teams/{team}/tickets:
    post:
      operationId: createTicket
      tags: [tickets]
      parameters: [{name: team, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [subject], properties: {subject: {type: string}}}
      responses: {"201": {description: Opened.}}
  /tickets/{id}:
    delete:
      operationId: deleteTicket
      tags: [tickets]
      summary: Delete a ticket.
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      responses: {"204": {description: Deleted.}}
  /reset:
    post: {operationId: reset, tags: [admin], responses: {"204": {description: Reset.}}}
