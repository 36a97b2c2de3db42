- name: a path value is one escaped segment
  paths: {'/t/{p}/end': {get: {parameters: [{name: p, in: path, schema: {type: string}}]}}}
  calls:
    - {args: {p: 'a/b?c#d e'}, sends: GET /t/a%2Fb%3Fc%23d%20e/end}
    - {args: {p: 'é+&=:@,;%41~'}, sends: GET /t/%C3%A9%2B%26%3D%3A%40%2C%3B%2541~/end}
    - {args: {p: '%2e%2e'}, sends: GET /t/%252e%252e/end}
    - {args: {p: '...'}, sends: GET /t/.../end}
    - {args: {p: ''}, error: p cannot be empty}
    - {args: {p: '.'}, error: .. segment}
    - {args: {p: '..'}, error: .. segment}
    - {args: {p: 'a/../b'}, error: .. segment}
    - {args: {p: '..\b'}, error: .. segment}
    - {args: {p: '..;x'}, error: .. segment}
    - {args: {p: null}, error: VALIDATION_ERROR}
    - {args: {}, error: missing required argument p}

- name: values that together would make a dot segment
  paths: {'/t/{a}.{b}': {get: {parameters: [{name: a, in: path, style: matrix, explode: true, schema: {type: array}}, {name: b, in: path, style: label, schema: {type: string}}]}}}
  calls:
    - {args: {a: [1], b: x}, sends: GET /t/;a=1..x}
    - {args: {a: [], b: .}, error: VALIDATION_ERROR}

- name: an empty list never leaves a segment empty
  paths: {'/t/{p}': {delete: {parameters: [{name: p, in: path, style: matrix, explode: true, schema: {}}]}}}
  calls:
    - {args: {p: ''}, sends: DELETE /t/;p}
    - {args: {p: []}, error: p cannot be empty}
    - {args: {p: {}}, error: p cannot be empty}

- name: delimiters inside items are escaped
  paths: {'/t/{p}': {get: {parameters: [{name: p, in: path, schema: {type: array}}, {name: q, in: query, explode: false, schema: {type: array}}]}}}
  calls:
    - {args: {p: ['a,b', 2, true], q: ['c,d', 'e&f']}, sends: 'GET /t/a%2Cb,2,true?q=c%2Cd,e%26f'}

- name: values that span segments
  paths:
    /plus/{+p}: {get: {operationId: plus, parameters: [{name: p, in: path, schema: {type: string}}]}}
    /marked/{p}: {get: {operationId: marked, parameters: [{name: p, in: path, x-multi-segment: true, schema: {type: string}}]}}
    /v1/{p}:peek: {get: {operationId: patterned, parameters: [{name: p, in: path, schema: {type: string, pattern: '^shelves/[^/]+$'}}]}}
    /loose/{p}: {get: {operationId: loose, parameters: [{name: p, in: path, schema: {type: string, pattern: '^[^ ]+$'}}]}}
    /chosen/{p}: {get: {operationId: chosen, parameters: [{name: p, in: path, schema: {type: string}}]}}
  config: {tools: {chosen: {arguments: {p: {multi_segment: true}}}}}
  calls:
    - {tool: plus, args: {p: 'a/b c?d'}, sends: GET /plus/a/b%20c%3Fd}
    - {tool: plus, args: {p: a/../b}, error: .. segment}
    - {tool: plus, args: {p: /a}, error: cannot start with a slash}
    - {tool: plus, args: {p: a//b}, error: empty segment}
    - {tool: marked, args: {p: a/b}, sends: GET /marked/a/b}
    - {tool: patterned, args: {p: shelves/7}, sends: 'GET /v1/shelves/7:peek'}
    - {tool: loose, args: {p: a/b}, sends: GET /loose/a%2Fb}
    - {tool: chosen, args: {p: a/b}, sends: GET /chosen/a/b}

- name: sloppy templates
  paths:
    /colon/:id: {get: {operationId: colon, parameters: [{name: id, in: path, schema: {type: integer}}]}}
    /undeclared/{id}/{id}: {get: {operationId: undeclared}}
    /cased/{ID}: {get: {operationId: cased, parameters: [{name: id, in: path, schema: {type: integer}}, {name: gone, in: path}]}}
    bare/ü b: {get: {operationId: bare}}
    /twice#second: {get: {operationId: twice}}
    /fixed?view=full: {get: {operationId: fixed, parameters: [{name: q, in: query}]}}
    /hinted{?q}: {get: {operationId: hinted, parameters: [{name: q, in: query}]}}
    /odata(name='{n}'): {get: {operationId: odata, parameters: [{name: n, in: path}]}}
    /open/{id: {get: {}}
    /blank/{ }: {get: {}}
  warns: [does not declare its path parameter id, gone is not in]
  skips: ['/open/{id: its path has unbalanced braces', '/blank/{ }: its path has a placeholder without a name']
  calls:
    - {tool: colon, args: {id: 4}, sends: GET /colon/4}
    - {tool: undeclared, args: {id: x}, sends: GET /undeclared/x/x}
    - {tool: cased, arguments: [ID], args: {ID: 4}, sends: GET /cased/4}
    - {tool: bare, sends: GET /bare/%C3%BC%20b}
    - {tool: twice, sends: GET /twice}
    - {tool: fixed, args: {q: x}, sends: 'GET /fixed?view=full&q=x'}
    - {tool: hinted, args: {q: x}, sends: 'GET /hinted?q=x'}
    - {tool: odata, args: {n: "o'k"}, sends: "GET /odata(name='o%27%27k')"}

- name: placeholders of other tools
  paths:
    /flask/<int:id>/<path:rest>: {get: {operationId: flask}}
    /postman/{{id}}: {get: {operationId: postman, parameters: [{name: id, in: path}]}}
    /rails/:id.json: {get: {operationId: rails, parameters: [{name: id, in: path}]}}
    /literal/:bulk: {get: {operationId: literal}}
    /snake/{userId}: {get: {operationId: snake, parameters: [{name: user_id, in: path, schema: {type: integer}}]}}
    /find?term={words}: {get: {operationId: find}}
    /{{baseUrl}}/a: {get: {}}
    /<signed_url>: {put: {}}
  warns: ['<int:id> in the path is read as {id}', ':bulk is sent as it stands']
  skips: ['/{{baseUrl}}/a: its path has unbalanced braces', '/<signed_url>: its path stands for a whole URL']
  calls:
    - {tool: flask, args: {id: 4, rest: a/b}, sends: GET /flask/4/a/b}
    - {tool: postman, args: {id: x}, sends: GET /postman/x}
    - {tool: rails, args: {id: x}, sends: GET /rails/x.json}
    - {tool: literal, sends: 'GET /literal/:bulk'}
    - {tool: snake, args: {userId: x}, error: want integer}
    - {tool: find, args: {words: a&b}, sends: 'GET /find?term=a%26b'}

- name: misspelt keys
  paths:
    /a:
      post:
        OperationID: mended
        Parameters: [{Name: q, In: query, Required: true}]
        request_body: {Content: {application/json: {schema: {properties: {n: {type: integer}}}}}}
    /b: {get: {operationId: typo, paramters: [{name: q, in: query}]}}
  warns: [OperationID is read as operationId, the key paramters is unknown]
  calls:
    - {tool: mended, args: {q: x, n: 1}, sends: 'POST /a?q=x | {"n":1}'}
    - {tool: mended, error: q}

- name: names in other scripts
  paths:
    /t: {get: {parameters: [{name: 名前, in: query, description: Whose.}, {name: 色, in: query}]}}
  calls:
    - {arguments: [arg, arg_2], listed: [(名前) Whose., (色)], args: {arg_2: x}, sends: 'GET /t?%E8%89%B2=x'}

- name: query values
  paths:
    /t:
      get:
        parameters:
          - {name: s, in: query, schema: {type: string, default: unsent}}
          - {name: b, in: query, schema: {type: boolean}}
          - {name: n, in: query, schema: {type: number}}
          - {name: l, in: query, schema: {type: array}}
          - {name: r, in: query, allowReserved: true, schema: {type: string}}
          - {name: d, in: query, style: deepObject, schema: {type: object}}
  calls:
    - {args: {}, sends: GET /t}
    - {args: {n: 0, b: false, s: ''}, sends: 'GET /t?s=&b=false&n=0'}
    - {args: {s: 'a b+c&d=e#f/g?%20'}, sends: 'GET /t?s=a%20b%2Bc%26d%3De%23f%2Fg%3F%2520'}
    - {args: {s: null, l: []}, sends: GET /t}
    - {args: {r: 'a/b:c?d@e,f%2F 9%'}, sends: 'GET /t?r=a/b:c?d@e,f%2F%209%25'}
    - {args: {r: 'a&b#c+d[0]'}, sends: 'GET /t?r=a%26b%23c%2Bd%5B0%5D'}
    - {args: {d: {a: {b: [1]}, 'c&': x}}, sends: 'GET /t?d%5Ba%5D%5Bb%5D%5B0%5D=1&d%5Bc%26%5D=x'}

- name: a required list cannot vanish
  paths: {/t: {delete: {parameters: [{name: ids, in: query, required: true, schema: {type: array}}]}}}
  calls:
    - {args: {ids: []}, error: ids cannot be empty}

- name: headers and cookies
  spec: {openapi: 3.2.0}
  paths:
    /t:
      get:
        parameters:
          - {name: X-Note, in: header, schema: {type: string}}
          - {name: Accept, in: header}
          - {name: content-type, in: header}
          - {name: Host, in: header}
          - {name: a, in: cookie, schema: {type: string}}
          - {name: b, in: cookie, style: cookie, schema: {type: string}}
  calls:
    - {arguments: [X_Note, a, b], args: {X_Note: 'a b/%,"c"'}, sends: 'GET /t | X-Note: a b/%,"c"'}
    - {args: {X-Note: "a\r\nX-Other: 1"}, error: line break}
    - {args: {a: 'x; y=1', b: 'x%2F/'}, sends: 'GET /t | Cookie: a=x%3B%20y%3D1; b=x%2F/'}
    - {args: {b: 'x; y=1'}, error: semicolon}

- name: content parameters
  paths:
    /t/{p}:
      get:
        parameters:
          - {name: p, in: path, content: {application/json: {schema: {type: array}}}}
          - {name: q, in: query, content: {application/json: {schema: {type: object}}}}
          - {name: s, in: query, content: {'Application/JSON ; charset=utf-8': {schema: {type: string}}}}
          - {name: t, in: query, content: {text/plain: {schema: {type: string}}}}
          - {name: H, in: header, content: {application/json: {schema: {type: object}}}}
          - {name: c, in: cookie, content: {application/json: {schema: {type: array}}}}
  calls:
    - {args: {p: [1], q: {z: 1, a: [b]}}, sends: 'GET /t/%5B1%5D?q=%7B%22z%22%3A1%2C%22a%22%3A%5B%22b%22%5D%7D'}
    - {args: {p: [], s: x, t: x y}, sends: 'GET /t/%5B%5D?s=%22x%22&t=x%20y'}
    - {args: {p: [], H: {a: "1\n"}, c: [1, 2]}, sends: 'GET /t/%5B%5D | Cookie: c=%5B1%2C2%5D | H: {"a":"1\n"}'}

- name: an operation overrides its path's parameters
  paths:
    /t:
      parameters: [{name: a, in: query, required: true, schema: {type: string}}, {$ref: '#/components/parameters/B'}]
      get: {parameters: [{name: a, in: query, schema: {type: integer}}]}
  spec: {components: {parameters: {B: {name: b, in: query, schema: {type: string}}}}}
  calls:
    - {args: {b: x}, sends: 'GET /t?b=x'}
    - {args: {a: x}, error: want integer}

- name: OpenAPI 3.2
  spec: {openapi: 3.2.0}
  paths:
    /form: {get: {operationId: form, parameters: [{name: all, in: querystring, content: {application/x-www-form-urlencoded: {schema: {type: object}}}}]}}
    /encoded:
      get:
        operationId: encoded
        parameters:
          - name: all
            in: querystring
            content: {application/x-www-form-urlencoded: {schema: {properties: {ids: {type: array}, f: {type: object}}}, encoding: {ids: {explode: false}, f: {style: deepObject}}}}
    /json: {get: {operationId: json, parameters: [{name: all, in: querystring, content: {application/json: {schema: {type: object}}}}]}}
    /t:
      query: {operationId: find, requestBody: {content: {application/json: {schema: {properties: {q: {type: string}}}}}}}
      additionalOperations: {LINK: {operationId: link}, CONNECT: {}}
  skips: its method cannot be sent
  warns: the encoding of a querystring is not applied
  calls:
    - {tool: form, args: {all: {a: x y, b: [1, 2]}}, sends: 'GET /form?a=x%20y&b=1&b=2'}
    - {tool: json, args: {all: {a: [1]}}, sends: 'GET /json?%7B%22a%22%3A%5B1%5D%7D'}
    - {tool: find, args: {q: x}, sends: 'QUERY /t | {"q":"x"}'}
    - {tool: link, sends: LINK /t}

- name: names that clients would refuse
  paths:
    /t:
      get:
        parameters: [{name: 'filter[name]', in: query}, {name: $top, in: query}, {name: At<, in: query}, {name: At>, in: query}, {name: 2fa, in: query}, {name: größe, in: query}]
  calls:
    - arguments: [filter_name, top, At_lt, At_gt, _2fa, grosse]
      args: {filter_name: a, top: b, At_lt: c, At_gt: d, _2fa: e, grosse: f}
      sends: GET /t?filter%5Bname%5D=a&$top=b&At%3C=c&At%3E=d&2fa=e&gr%C3%B6%C3%9Fe=f
    - {args: {$top: b}, sends: 'GET /t?$top=b'}
    - {args: {$top: b, top: c}, error: given twice}

- name: names that clash
  paths:
    /t/{id}:
      post:
        parameters: [{name: id, in: path}, {name: id, in: query}, {name: a-b, in: query}, {name: a_b, in: query}, {name: nw_fields, in: query}]
        requestBody: {content: {application/json: {schema: {properties: {id: {type: string}, nw_pages: {type: string}}}}}}
  calls:
    - arguments: [id__path, id__query, a_b_2, a_b, nw_fields__query, id, nw_pages__body]
      args: {id__path: p, id__query: q, a_b_2: dash, a_b: line, nw_fields__query: f, id: b, nw_pages__body: n}
      sends: 'POST /t/p?id=q&a-b=dash&a_b=line&nw_fields=f | {"id":"b","nw_pages":"n"}'
