- name: repairs
  paths:
    /t:
      post:
        requestBody:
          content:
            application/json:
              schema: {properties: {i: {type: integer}, n: {type: number}, b: {type: boolean}, s: {type: string}, l: {type: array, items: {type: integer}}, o: {properties: {i: {type: integer}}}, either: {oneOf: [{type: string}, {type: integer}]}}}
  calls:
    - {args: {i: '7', n: '1.50', b: 'true', s: 12345678901234567890}, sends: 'POST /t | {"i":7,"n":1.50,"b":true,"s":"12345678901234567890"}'}
    - {args: {i: 7.0, n: 7.0, l: '[1e2, "3"]', o: '{"i": "4"}'}, sends: 'POST /t | {"i":7,"n":7.0,"l":[100,3],"o":{"i":4}}'}
    - {args: {s: '{"a":1}', either: '5'}, sends: 'POST /t | {"s":"{\"a\":1}","either":"5"}'}
    - {args: '{"i": 1}', sends: 'POST /t | {"i":1}'}
    - {args: {i: null, o: {i: null}}, sends: 'POST /t | {"o":{}}'}
    - {args: {i: 7.5}, error: want integer}
    - {args: {b: 'yes', l: [1, x], eithre: 1}, error: ['VALIDATION_ERROR [BUSINESS]', 'b: got string', 'l.1: got string', did you mean either], has: '"properties"'}
    - {args: {either: true}, error: want integer or string}
    - {args: [1], error: must be a JSON object}
    - {args: '{"i": 1, "i": 2}', error: duplicate}
    - {args: '{"n": 1e999999999}', error: digits}

- name: limits
  paths:
    /t:
      get:
        parameters:
          - {name: n, in: query, schema: {type: number, minimum: 0, exclusiveMinimum: true, maximum: '10', multipleOf: 0.1}}
          - {name: s, in: query, schema: {type: string, maxLength: 2, pattern: '^\u00e9+$'}}
          - {name: ahead, in: query, schema: {type: string, pattern: '^(?!x)'}}
          - {name: e, in: query, schema: {type: string, enum: [1, on]}}
  warns: it is not checked
  calls:
    - {args: {n: 0.3, s: éé, ahead: x, e: 1}, sends: 'GET /t?n=0.3&s=%C3%A9%C3%A9&ahead=x&e=1'}
    - {args: {n: 0}, error: exclusiveMinimum}
    - {args: {n: 11}, error: maximum}
    - {args: {s: a}, error: pattern}
    - {args: {e: 'off'}, error: must be one of}

- name: nulls
  spec:
    components:
      schemas:
        Lid: {type: object, properties: {size: {type: integer}}}
        Pot:
          properties:
            plain: {type: string}
            free: {type: string, nullable: true}
            choice: {type: string, enum: [a], nullable: true}
            lid: {nullable: true, allOf: [{$ref: '#/components/schemas/Lid'}]}
            listed: {type: [string, 'null']}
            branch: {anyOf: [{$ref: '#/components/schemas/Lid'}, {type: 'null'}]}
  paths:
    /t:
      post: {operationId: add, requestBody: &pot {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Pot'}}}}}
      patch: {operationId: change, parameters: [{name: q, in: query}], requestBody: *pot}
  calls:
    - {tool: add, args: {plain: null, free: null, choice: null, lid: null, listed: null, branch: null}, sends: 'POST /t | {"free":null,"choice":null,"lid":null,"listed":null,"branch":null}'}
    - {tool: change, args: {free: null, q: null}, sends: 'PATCH /t | {"free":null}'}
    - {tool: change, args: {plain: null}, error: plain cannot be null}
    - {tool: change, args: {lid: {size: null}}, error: lid.size}

- name: allOf and readOnly
  spec: {components: {schemas: {Base: {required: [id, name], properties: {id: {type: integer, readOnly: true}, name: {type: string, maxLength: 5}}, additionalProperties: false}}}}
  paths:
    /t:
      post:
        requestBody:
          required: true
          content: {application/json: {schema: {allOf: [{$ref: '#/components/schemas/Base'}, {properties: {name: {minLength: 2}, kin: {$ref: '#/components/schemas/Base'}}}]}}}
  calls:
    - {arguments: [name, kin], args: {name: ab, kin: {name: c}}, sends: 'POST /t | {"name":"ab","kin":{"name":"c"}}'}
    - {args: {name: a}, error: minLength}
    - {args: {name: abcdef}, error: maxLength}
    - {args: {name: ab, id: 1}, error: unknown argument "id"}
    - {args: {name: ab, kin: {name: c, other: 1}}, error: other}

- name: variants
  spec:
    components:
      schemas:
        Card: {required: [kind, number], properties: {kind: {const: card}, number: {type: string}}}
        Bank: {required: [kind, iban], properties: {kind: {const: bank}, iban: {type: string}}}
        Shape: {required: [kind], properties: {kind: {type: string}}, discriminator: {propertyName: kind}}
        Circle: {allOf: [{$ref: '#/components/schemas/Shape'}, {properties: {radius: {type: number}}}]}
  paths:
    /pay: {post: {operationId: pay, requestBody: {required: true, content: {application/json: {schema: {oneOf: [{$ref: '#/components/schemas/Card'}, {$ref: '#/components/schemas/Bank'}]}}}}}}
    /overlap: {post: {operationId: overlap, requestBody: {content: {application/json: {schema: {oneOf: [{properties: {a: {type: string}}}, {properties: {b: {type: string}}}]}}}}}}
    /draw: {post: {operationId: draw, requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Shape'}}}}}}
  calls:
    - {tool: pay, arguments: [kind, number, iban], listed: 'Needs one of: number; iban.', args: {kind: bank, iban: x}, sends: 'POST /pay | {"kind":"bank","iban":"x"}'}
    - {tool: pay, args: {kind: card, iban: x}, error: number}
    - {tool: overlap, args: {a: x}, sends: 'POST /overlap | {"a":"x"}'}
    - {tool: draw, args: {kind: Circle, radius: '2'}, sends: 'POST /draw | {"kind":"Circle","radius":2}'}

- name: conditions across fields
  spec: {openapi: 3.1.0}
  paths:
    /t:
      post:
        requestBody:
          content:
            application/json:
              schema: {properties: {a: {type: string}, b: {type: string}, pair: {prefixItems: [{type: integer}, {type: string}]}}, dependentRequired: {a: [b]}, not: {required: [b, pair]}}
  calls:
    - {args: {pair: ['1', 2]}, sends: 'POST /t | {"pair":[1,"2"]}'}
    - {args: {a: x}, error: "'b'"}
    - {args: {b: x, pair: []}, error: not}

- name: recursion
  spec: {components: {schemas: {Node: {properties: {n: {type: integer}, kids: {type: array, items: {$ref: '#/components/schemas/Node'}}}}}}}
  paths: {/t: {post: {requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Node'}}}}}}}
  calls:
    - {args: {kids: [{kids: [{n: '3'}]}]}, sends: 'POST /t | {"kids":[{"kids":[{"n":3}]}]}'}
    - {args: {kids: [{kids: [{n: x}]}]}, error: kids.0.kids.0.n}

- name: a file that refers to its own root
  files: {node.yaml: "properties: {n: {type: integer}, next: {$ref: '#'}}"}
  paths: {/t: {post: {requestBody: {content: {application/json: {schema: {allOf: [{$ref: node.yaml}, {required: [n]}]}}}}}}}
  calls:
    - {args: {n: 1, next: {next: {n: '3'}}}, sends: 'POST /t | {"n":1,"next":{"next":{"n":3}}}'}

- name: a read-only field is not required, whichever side of a union says which
  paths:
    /base: {post: {operationId: base, requestBody: {content: {application/json: {schema: {required: [id], oneOf: [{properties: {id: {readOnly: true}, a: {type: string}}}]}}}}}}
    /branch: {post: {operationId: branch, requestBody: {content: {application/json: {schema: {properties: {id: {readOnly: true}}, oneOf: [{required: [id, a], properties: {a: {type: string}}}]}}}}}}
  calls:
    - {tool: base, arguments: [a], args: {a: x}, sends: 'POST /base | {"a":"x"}'}
    - {tool: branch, arguments: [a], args: {a: x}, sends: 'POST /branch | {"a":"x"}'}

- name: a list stays a list when its union was meant for its items
  paths: {/t: {post: {requestBody: {content: {application/json: {schema: {properties: {rules: {type: array, anyOf: &rule [{type: object}], items: {anyOf: *rule}}}}}}}}}}
  calls:
    - {args: {rules: [{a: 1}]}, sends: 'POST /t | {"rules":[{"a":1}]}'}
    - {args: {rules: {a: 1}}, error: want array}

- name: a false part allows nothing
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: q, in: query, schema: {allOf: [{required: [a, a]}, false]}}]}}}
  calls:
    - {args: {q: {a: 1}}, error: VALIDATION_ERROR}
