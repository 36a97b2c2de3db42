openapi: 3.0.3
info: {title: Notes, version: 1.2.0}
servers: [{url: "http://127.0.0.1:1/v1"}]
security: [{key: []}]
paths:
  /notes:
    get:
      operationId: listNotes
      summary: List notes.
      parameters:
        - {name: label, in: query, schema: {type: array, items: {type: string}}}
        - {name: "filter[state]", in: query, schema: {type: string, enum: [open, done]}}
      responses: {"200": {description: The notes.}}
    post:
      operationId: createNote
      summary: Create a note.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}
      responses: {"201": {description: The note.}}
  /notes/{id}:
    patch:
      operationId: updateNote
      summary: Rename a note, or change its date.
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                id: {type: string}
                due: {type: string, format: date, nullable: true}
      responses: {"200": {description: The note.}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Api-Key}
  schemas:
    Note:
      type: object
      required: [text]
      properties:
        id: {type: string, readOnly: true}
        text: {type: string}
        rank: {type: integer, format: int64}
