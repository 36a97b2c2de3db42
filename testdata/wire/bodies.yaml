- name: JSON keeps digits and the order of nested members
  paths: {/t: {post: {requestBody: {required: true, content: {application/json: {schema: {properties: {id: {type: integer}, price: {type: number}, extra: {type: object}, s: {type: string}}}}}}}}}
  calls:
    - {args: {extra: {z: 1.10, a: [1e3]}, price: 0.10000000000000000001, id: 9007199254740993}, sends: 'POST /t | {"id":9007199254740993,"price":0.10000000000000000001,"extra":{"z":1.10,"a":[1e3]}}'}
    - {args: {s: "<é&\"\n😀>"}, sends: 'POST /t | {"s":"<é&\"\n😀>"}'}
    - {args: {}, sends: 'POST /t | {}'}

- name: an optional body binds its fields only when it is sent
  paths: {/t: {post: {requestBody: {content: {application/json: {schema: {required: [a], properties: {a: {type: string}, b: {type: string}}}}}}}}}
  calls:
    - {args: {}, sends: POST /t, listed: 'A body, if sent, needs: a.'}
    - {args: {b: x}, error: missing required argument a}

- name: bodies that are one argument, or none
  paths:
    /list: {post: {operationId: list, requestBody: {content: {application/json: {schema: {type: array, items: {type: integer}}}}}}}
    /text: {post: {operationId: text, requestBody: {content: {application/json: {schema: {type: string}}}}}}
    /free: {delete: {operationId: free, parameters: [{name: body, in: query}], requestBody: {content: {application/json: {schema: {type: object}}}}}}
    /open: {post: {operationId: open, requestBody: {content: {application/json: {schema: {properties: {a: {type: integer}}, additionalProperties: true}}}}}}
    /unnamed: {post: {operationId: unnamed, requestBody: {content: {application/json: {schema: {properties: {'': {type: integer}}}}}}}}
    /closed: {post: {operationId: closed, requestBody: {required: true, content: {application/json: {schema: {type: object, additionalProperties: false}}}}}}
  calls:
    - {tool: list, arguments: [body], args: {body: [1, '2']}, sends: 'POST /list | [1,2]'}
    - {tool: text, args: {body: hi}, sends: 'POST /text | "hi"'}
    - {tool: free, args: {body: {z: null}, body__query: q}, sends: 'DELETE /free?body=q | {"z":null}'}
    - {tool: open, args: {body: {b: 1, a: '2'}}, sends: 'POST /open | {"b":1,"a":2}'}
    - {tool: unnamed, args: {body: {'': 1}}, sends: 'POST /unnamed | {"":1}'}
    - {tool: closed, arguments: [], sends: 'POST /closed | {}'}

- name: choosing a media type
  spec: {components: {schemas: {A: {properties: {a: {type: string}}}}}}
  config: {tools: {chosen: {media_type: application/x-www-form-urlencoded}}}
  paths:
    /plain: {post: {operationId: plain, requestBody: &many {content: {application/xml: &a {schema: {$ref: '#/components/schemas/A'}}, application/x-www-form-urlencoded: *a, application/json: *a}}}}
    /chosen: {post: {operationId: chosen, requestBody: *many}}
    /merge: {patch: {operationId: merge, requestBody: {content: {application/json-patch+json: {schema: {type: array}}, application/merge-patch+json: *a}}}}
    /vendor: {post: {operationId: vendor, requestBody: {content: {'application/vnd.pot+json; version=2': *a}}}}
    /any: {post: {operationId: any, requestBody: {content: {'*/*': *a}}}}
    /star: {post: {operationId: star, requestBody: {content: {application/*+json: *a}}}}
  calls:
    - {tool: plain, args: {a: x}, sends: 'POST /plain | {"a":"x"}'}
    - {tool: chosen, args: {a: x}, sends: 'POST /chosen | Content-Type: application/x-www-form-urlencoded | a=x'}
    - {tool: merge, args: {a: x}, sends: 'PATCH /merge | Content-Type: application/merge-patch+json | {"a":"x"}'}
    - {tool: vendor, args: {a: x}, sends: 'POST /vendor | Content-Type: application/vnd.pot+json; version=2 | {"a":"x"}'}
    - {tool: any, args: {a: x}, sends: 'POST /any | {"a":"x"}'}
    - {tool: star, args: {a: x}, sends: 'POST /star | {"a":"x"}'}

- name: forms
  paths:
    /t:
      post:
        requestBody:
          content:
            application/x-www-form-urlencoded:
              schema: {properties: {s: {type: string}, list: {type: array}, csv: {type: array}, doc: {type: object}, deep: {type: object}, spread: {type: object}, url: {type: string}}}
              encoding: {csv: {explode: false}, deep: {style: deepObject, explode: true}, spread: {style: form}, url: {allowReserved: true}}
  calls:
    - {args: {s: 'a b&c=+', list: [1, true], csv: [a, b]}, sends: 'POST /t | Content-Type: application/x-www-form-urlencoded | s=a%20b%26c%3D%2B&list=1&list=true&csv=a,b'}
    - {args: {list: [{a: 1}], doc: {b: x}}, sends: 'POST /t | Content-Type: application/x-www-form-urlencoded | list=%7B%22a%22%3A1%7D&doc=%7B%22b%22%3A%22x%22%7D'}
    - {args: {deep: {a: [{b: 1}], c: []}}, sends: 'POST /t | Content-Type: application/x-www-form-urlencoded | deep%5Ba%5D%5B0%5D%5Bb%5D=1&deep%5Bc%5D='}
    - {args: {spread: {x: 1}, url: a/b}, sends: 'POST /t | Content-Type: application/x-www-form-urlencoded | x=1&url=a/b'}

- name: an open form keeps its encodings
  paths: {/t: {post: {requestBody: {content: {application/x-www-form-urlencoded: {schema: {properties: {d: {type: object}}, additionalProperties: true}, encoding: {d: {style: deepObject}}}}}}}}
  calls:
    - {args: {body: {z: 1, d: {a: 2}}}, sends: 'POST /t | Content-Type: application/x-www-form-urlencoded | z=1&d%5Ba%5D=2'}

- name: multipart
  paths:
    /t:
      post:
        requestBody:
          content:
            multipart/form-data:
              schema: {properties: {n: {type: integer}, tags: {type: array, items: {type: string}}, meta: {type: object}, ids: {type: array}, docs: {type: array, items: {type: string, format: binary}}, icon: {type: string, format: binary}}}
              encoding: {icon: {contentType: 'image/gif, image/png'}, ids: {contentType: application/json}}
  calls:
    - args: {n: 1, tags: [a, b], meta: {z: 1}, ids: [1, 2]}
      sends: |
        POST /t
        Content-Type: multipart/form-data; boundary=B
        --B
        Content-Disposition: form-data; name="n"

        1
        --B
        Content-Disposition: form-data; name="tags"

        a
        --B
        Content-Disposition: form-data; name="tags"

        b
        --B
        Content-Disposition: form-data; name="meta"
        Content-Type: application/json

        {"z":1}
        --B
        Content-Disposition: form-data; name="ids"
        Content-Type: application/json

        [1,2]
        --B--
    - args: {docs: [{text: one}, {filename: "a\"\n.x", content_type: text/csv, base64: dHdv}], icon: {filename: i.png, text: png}}
      sends: |
        POST /t
        Content-Type: multipart/form-data; boundary=B
        --B
        Content-Disposition: form-data; name="docs"; filename="docs"
        Content-Type: application/octet-stream

        one
        --B
        Content-Disposition: form-data; name="docs"; filename="a%22%0A.x"
        Content-Type: text/csv

        two
        --B
        Content-Disposition: form-data; name="icon"; filename="i.png"
        Content-Type: image/png

        png
        --B--
    - {args: {icon: {text: a, base64: YQ}}, error: exactly one of}
    - {args: {icon: {}}, error: exactly one of}
    - {args: {icon: {base64: '!'}}, error: base64}
    - {args: {icon: {text: a, content_type: "a/b\r\nX: 1"}}, error: not a media type}

- name: multipart in OpenAPI 3.1
  spec: {openapi: 3.1.0}
  paths:
    /t:
      post:
        requestBody:
          content:
            multipart/form-data:
              schema: {properties: {scan: {contentMediaType: application/pdf}, meta: {type: object}}}
              encoding: {meta: {contentType: application/xml}}
  warns: it is sent as JSON
  calls:
    - args: {scan: {text: pdf}, meta: {a: 1}}
      sends: |
        POST /t
        Content-Type: multipart/form-data; boundary=B
        --B
        Content-Disposition: form-data; name="scan"; filename="scan"
        Content-Type: application/pdf

        pdf
        --B
        Content-Disposition: form-data; name="meta"
        Content-Type: application/json

        {"a":1}
        --B--

- name: raw bodies and local files
  paths: {/t: {put: {requestBody: {content: {image/png: {schema: {type: string, format: binary}}, image/gif: {}}}}}}
  files: {files/a.gif: inside, private.txt: outside}
  links: {files/out: ../private.txt, files/in: a.gif}
  env: {NW_FILES_DIR: $DIR/files}
  calls:
    - {args: {body: {base64: aGk=}}, sends: 'PUT /t | Content-Type: image/png | hi'}
    - {args: {body: {base64: Pz8_, content_type: image/gif}}, sends: 'PUT /t | Content-Type: image/gif | ???'}
    - {args: {body: {path: a.gif}}, sends: 'PUT /t | Content-Type: image/gif | inside'}
    - {args: {body: {path: $DIR/files/in}}, sends: 'PUT /t | Content-Type: image/png | inside'}
    - {args: {body: {path: ../private.txt}}, error: inside NW_FILES_DIR}
    - {args: {body: {path: $DIR/private.txt}}, error: inside NW_FILES_DIR}
    - {args: {body: {path: out}}, error: inside NW_FILES_DIR}
    - {args: {body: {path: .}}, error: regular file}
    - {args: {body: {path: a.gif}}, env: {NW_MAX_REQUEST_BYTES: '5'}, error: NW_MAX_REQUEST_BYTES}
    - {args: {body: {path: a.gif}}, env: {NW_FILES_DIR: ''}, error: only on stdio}
    - {args: {body: {path: a.gif}}, env: {NW_MCP_TRANSPORT: streamable-http}, error: only on stdio}

- name: text and sequences
  spec: {openapi: 3.2.0}
  paths:
    /csv: {post: {operationId: csv, requestBody: {content: {text/csv: {}}}}}
    /latin: {post: {operationId: latin, requestBody: {content: {'text/plain; charset=ISO-8859-1': {schema: {type: string}}}}}}
    /xml: {post: {operationId: xml, requestBody: {content: {application/xml: {schema: {type: string}}}}}}
    /line: {post: {operationId: line, requestBody: {content: {application/x-ndjson: {schema: {type: object}}}}}}
    /items: {post: {operationId: items, requestBody: {content: {application/jsonl: {itemSchema: {type: integer}}}}}}
    /seq: {post: {operationId: seq, requestBody: {content: {application/json-seq: {itemSchema: {type: integer}}}}}}
  calls:
    - {tool: csv, args: {body: "a,\"b\"\n"}, sends: "POST /csv | Content-Type: text/csv | a,\"b\"\n"}
    - {tool: latin, args: {body: é}, sends: 'POST /latin | Content-Type: text/plain; charset=utf-8 | é'}
    - {tool: xml, args: {body: <a/>}, sends: 'POST /xml | Content-Type: application/xml | <a/>'}
    - {tool: line, args: {body: [{a: 1}, {}]}, sends: "POST /line | Content-Type: application/x-ndjson | {\"a\":1}\n{}\n"}
    - {tool: items, args: {body: [1, 2]}, sends: "POST /items | Content-Type: application/jsonl | 1\n2\n"}
    - {tool: seq, args: {body: [1, 2]}, sends: "POST /seq | Content-Type: application/json-seq | \x1e1\n\x1e2\n"}

- name: XML
  spec:
    components:
      schemas:
        Pot:
          xml: {name: pot, namespace: 'urn:pots'}
          properties:
            id: {type: integer, xml: {attribute: true}}
            lang: {type: string, xml: {attribute: true, prefix: l, namespace: 'urn:lang'}}
            label: {type: string, nullable: true, xml: {name: Label, prefix: p, namespace: 'urn:print'}}
            cups: {type: array, xml: {name: ignored}, items: {type: string}}
            teas: {type: array, xml: {name: menu, wrapped: true}, items: {type: string, xml: {name: tea}}}
            lid: {$ref: '#/components/schemas/Lid'}
        Lid: {properties: {size: {type: integer}, under: {$ref: '#/components/schemas/Lid'}}}
  paths:
    /pot: {post: {operationId: pot, requestBody: {content: {application/xml: {schema: {$ref: '#/components/schemas/Pot'}}}}}}
    /lids: {post: {operationId: lids, requestBody: {content: {text/xml: {schema: {type: array, xml: {name: all}, items: {$ref: '#/components/schemas/Lid'}}}}}}}
    /nameless: {post: {requestBody: {content: {application/xml: {schema: {properties: {a: {}}}}}}}}
  skips: does not name its root
  calls:
    - tool: pot
      args: {teas: [a, b], cups: [c, d], label: 'x<&', lang: '"', id: 1}
      sends: |-
        POST /pot
        Content-Type: application/xml
        <?xml version="1.0" encoding="UTF-8"?>
        <pot xmlns="urn:pots" id="1" xmlns:l="urn:lang" l:lang="&#34;"><p:Label xmlns:p="urn:print">x&lt;&amp;</p:Label><cups>c</cups><cups>d</cups><menu><tea>a</tea><tea>b</tea></menu></pot>
    - tool: lids
      args: {body: [{under: {size: 2}, size: 1}, {}]}
      sends: 'POST /lids | Content-Type: text/xml | <?xml version="1.0" encoding="UTF-8"?> | <all><Lid><size>1</size><under><size>2</size></under></Lid><Lid></Lid></all>'
    - {tool: pot, args: {lid: {'a><b': 1}}, error: cannot be a name}
    - {tool: pot, args: {lid: {'a:b': 1}}, error: cannot be a name}
    - {tool: pot, args: {label: "\x01"}, error: control characters}
    - {tool: pot, args: {label: "\uFFFF"}, error: control characters}

- name: an example in place of a schema
  paths:
    /object: {post: {operationId: object, requestBody: {content: {application/json: {example: {size: 1}}}}}}
    /list: {post: {operationId: list, requestBody: {content: {application/json: {examples: {one: {value: [1]}}}}}}}
  warns: the body has no schema; read as an object
  calls:
    - {tool: object, listed: size, args: {body: '{"other":2}'}, sends: 'POST /object | {"other":2}'}
    - {tool: list, args: {body: '[2]'}, sends: 'POST /list | [2]'}
