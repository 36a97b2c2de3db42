# Text that would be code, a file path, a variable or a template if nw did not keep it as data.
openapi: 3.0.3
info:
  title: "Odd */ `\nfunc init() { panic(1) } // {{.Name}} <script>"
  version: "1\"; panic(1); \""
servers: [{url: "http://127.0.0.1:1"}]
paths:
  /quote:
    get:
      operationId: quote
      tags: ["../../escape"]
      summary: "Ends ` a raw string, \" a string, */ a comment | and a table cell"
      description: "${CANARY} %s {{.}} \\ \0 \e[31m \uFEFF \u2028\n//go:generate false"
      parameters:
        - {name: mode, in: query, schema: {type: string, enum: ["${CANARY}", "`+panic(1)+`"]}}
        - {name: "a`b\"c", in: query, schema: {type: string}}
      responses: &ok {"200": {description: Fine.}}
  /init:
    get: {operationId: "\"}; func init() { panic(1) }; //", tags: [x_test], responses: *ok}
  # Go would leave out a file whose name ends in _test or _windows.
  /build:
    get: {operationId: build, tags: [x_windows], responses: *ok}
