swagger: "2.0"
info: {title: Depot, version: "1"}
host: 127.0.0.1:1
basePath: /api
schemes: [http]
securityDefinitions: {login: {type: basic}}
security: [{login: []}]
paths:
  /parcels:
    get:
      operationId: findParcels
      summary: Find parcels.
      parameters:
        - {name: ids, in: query, type: array, items: {type: integer}} # csv, by default
        - {name: sizes, in: query, type: array, items: {type: string}, collectionFormat: multi}
      responses: {"200": {description: The parcels.}}
    post:
      operationId: addParcel
      summary: Add a parcel.
      parameters: [{name: parcel, in: body, required: true, schema: {$ref: "#/definitions/Parcel"}}]
      responses: {"201": {description: Added.}}
  /parcels/{id}/labels:
    post:
      operationId: addLabel
      summary: Add a label to a parcel.
      consumes: [application/x-www-form-urlencoded]
      parameters:
        - {name: id, in: path, required: true, type: integer}
        - {name: text, in: formData, required: true, type: string}
      responses: {"201": {description: Added.}}
definitions:
  Parcel:
    type: object
    required: [weight]
    properties: {weight: {type: number}}
