- name: collection formats
  spec: &swagger {swagger: '2.0', host: $HOST, schemes: [http], basePath: /v2/}
  paths:
    /t/{p}:
      get:
        parameters:
          - {name: p, in: path, type: array, items: {type: integer}, collectionFormat: pipes}
          - {name: plain, in: query, type: array, items: {type: string}}
          - {name: ssv, in: query, type: array, collectionFormat: ssv}
          - {name: tsv, in: query, type: array, collectionFormat: tsv}
          - {name: pipes, in: query, type: array, collectionFormat: pipes}
          - {name: multi, in: query, type: array, collectionFormat: multi}
          - {name: H, in: header, type: array, collectionFormat: ssv}
          - {name: grid, in: query, type: array, collectionFormat: pipes, items: {type: array, items: {type: integer}}}
  warns: a list of lists
  calls:
    - {args: {p: [1, 2], plain: [a, b], ssv: [a, b], tsv: [a, b]}, sends: 'GET /v2/t/1%7C2?plain=a,b&ssv=a%20b&tsv=a%09b'}
    - {args: {p: [1], pipes: [a, b], multi: [a, b], H: [a, b]}, sends: 'GET /v2/t/1?pipes=a%7Cb&multi=a&multi=b | H: a b'}
    - {args: {p: [x]}, error: want integer}

- name: bodies
  spec: {<<: *swagger, consumes: [application/xml, application/json], produces: [text/csv], definitions: {Pot: {required: [size], properties: {size: {type: integer}, lid: {type: string, x-nullable: true}}}}}
  paths:
    /json: {put: {operationId: json, responses: {'200': {}}, parameters: [{name: pot, in: body, required: true, schema: {$ref: '#/definitions/Pot'}}]}}
    /form:
      post:
        operationId: form
        consumes: [application/x-www-form-urlencoded]
        parameters: [{name: a, in: formData, type: string, required: true}, {name: csv, in: formData, type: array}, {name: multi, in: formData, type: array, collectionFormat: multi}]
    /file: {post: {operationId: file, parameters: [{name: doc, in: formData, type: file}, {name: tags, in: formData, type: array}]}}
    /both: {post: {parameters: [{name: a, in: body, schema: {}}, {name: b, in: formData, type: string}]}}
  skips: both a body and formData
  calls:
    - {tool: json, args: {size: 2, lid: null}, sends: 'PUT /v2/json | Accept: text/csv | {"size":2,"lid":null}'}
    - {tool: form, args: {a: x y, csv: [1, 2], multi: [3, 4]}, sends: 'POST /v2/form | Content-Type: application/x-www-form-urlencoded | a=x%20y&csv=1,2&multi=3&multi=4'}
    - {tool: form, args: {}, error: missing required argument a}
    - tool: file
      args: {doc: {filename: a.png, text: hi}, tags: [a, b]}
      sends: |
        POST /v2/file
        Content-Type: multipart/form-data; boundary=B
        --B
        Content-Disposition: form-data; name="doc"; filename="a.png"
        Content-Type: image/png

        hi
        --B
        Content-Disposition: form-data; name="tags"

        a,b
        --B--

- name: basic security
  spec: {<<: *swagger, basePath: v2, securityDefinitions: {login: {type: basic}}, security: [{login: []}]}
  paths: {/t: {get: {}}}
  calls:
    - {env: {T_BASIC_AUTH: 'user:pass'}, sends: 'GET /v2/t | Authorization: Basic dXNlcjpwYXNz'}

- name: no host
  spec: {swagger: '2.0', basePath: /v2}
  paths: {/t: {get: {}}}
  warns: is relative
  calls:
    - {error: T_BASE_URL}
    - {env: {T_BASE_URL: $API/v2}, sends: GET /v2/t}
