- name: include and exclude
  paths: &shop
    /pots: {get: {operationId: listPots, tags: [Pots]}, post: {operationId: createPot, tags: [Pots]}}
    /pots/{id}: {delete: {operationId: deletePot, tags: [Pots]}}
    /cups: {get: {operationId: listCups}, put: {operationId: replaceCups}}
    /admin/keys: {get: {operationId: listKeys}}
  config: {include: ['tag:pots', 'path:/cup*'], exclude: ['method:delete', 'name:replace_*']}
  tools: [list_pots, create_pot, list_cups]
  calls:
    - {tool: delete_pot, args: {id: 1}, error: UNKNOWN_TOOL}

- name: by kind, renamed and blocked
  paths: *shop
  config: {include: 'kind:read', tools: {listPots: {name: pots, description: All pots.}, GET /admin/keys: {blocked: true}, replace_cups: {kind: read}}}
  tools: [pots, list_cups, replace_cups, list_keys]
  calls:
    - {tool: pots, listed: All pots., sends: GET /pots}
    - {tool: list_keys, error: TOOL_BLOCKED}

- name: whatever matches nothing is an error
  paths: *shop
  config: {exclude: ['tag:pot'], arguments: {idd: {value: 1}}, tools: {delete_pots: {blocked: true}, list_cups: {arguments: {size: {hidden: true}}}}}
  fails: ['tag:pot matches no operation', 'did you mean delete_pot?', list_cups has no argument size, no tool has an argument idd]

- name: two tools cannot share a name
  paths: *shop
  config: {tools: {list_cups: {name: list_pots}}}
  fails: would both be named t_list_pots

- name: fixed, aliased, renamed and hidden arguments
  paths:
    /orgs/{org}:
      post:
        operationId: create
        parameters: [{name: org, in: path}, {name: v, in: query}, {name: debug, in: query}, {name: X-Team, in: header}]
        requestBody: {content: {application/json: {schema: {properties: {body: {type: string}, size: {type: integer}, ttl: {type: integer}}}}}}
  config:
    headers: {X-Team: '${TEAM:tea}'}
    arguments: {org: {value: '${ORG}'}}
    tools: {create: {arguments: {v: {value: 2.10}, debug: {hidden: true}, body: {aliases: [text]}, size: {value: '${SIZE:3}'}, ttl: {name: seconds, required: true}}}}
  env: {ORG: a/b}
  calls:
    - {arguments: [body, seconds], args: {text: '${ORG}', seconds: 1}, sends: 'POST /orgs/a%2Fb?v=2.10 | X-Team: tea | {"body":"${ORG}","size":3,"ttl":1}'}
    - {env: {TEAM: '${ORG}', SIZE: '4'}, args: {ttl: 1}, sends: 'POST /orgs/a%2Fb?v=2.10 | X-Team: ${ORG} | {"size":4,"ttl":1}'}
    - {args: {org: other, debug: x}, error: [unknown argument "org", unknown argument "debug", missing required argument seconds]}
    - {env: {SIZE: big}, args: {ttl: 1}, error: 'CONFIG_INVALID [FATAL]'}
    - {env: {TEAM: "a\nb"}, args: {ttl: 1}, error: control character}

- name: a variable that is not set
  paths: {/t: {get: {parameters: [{name: org, in: query}]}}}
  config: {arguments: {org: {value: '${ORG}'}}}
  calls:
    - {error: set ORG}

- name: an exploded object cannot stand in for what is fixed
  paths:
    /t?view=mine:
      post:
        parameters: [{name: org, in: query}, {name: q, in: query, schema: {type: object}}, {name: team, in: cookie}, {name: c, in: cookie, schema: {type: object}}]
        requestBody: {content: {application/x-www-form-urlencoded: &form {schema: {properties: {owner: {type: string}, f: {type: object}}}, encoding: {f: {explode: true}}}}}
    /parts: {post: {operationId: parts, requestBody: {content: {multipart/form-data: *form}}}}
  config: {arguments: {org: {value: a}, team: {value: b}, owner: {value: c}}}
  calls:
    - {args: {q: {x: 1}, c: {y: 2}, f: {z: 3}}, sends: 'POST /t?view=mine&org=a&x=1 | Content-Type: application/x-www-form-urlencoded | Cookie: team=b; y=2 | owner=c&z=3'}
    - {args: {q: {org: x}}, error: cannot set org}
    - {args: {q: {view: all}}, error: cannot set view}
    - {args: {c: {team: x}}, error: cannot set team}
    - {args: {f: {owner: x}}, error: cannot set owner}
    - {tool: parts, args: {f: {owner: x}}, error: cannot set owner}

- name: text from a spec is never expanded
  spec: {servers: [{url: $API}]}
  paths: {/t: {get: {summary: '${HOME}', parameters: [{name: q, in: query, schema: {enum: ['${HOME}']}}]}}}
  calls:
    - {env: {HOME: private}, listed: '${HOME}', args: {q: '${HOME}'}, sends: 'GET /t?q=%24%7BHOME%7D'}

- name: jq
  paths: {/t: {get: {operationId: read}, post: {operationId: create}}}
  config: {tools: {read: {result: {jq: '.rows | map({id, name: .user.name})'}}, create: {result: {jq: .a.b}}}}
  calls:
    - {tool: read, sends: GET /t, replies: &rows [{json: {rows: [{id: 9007199254740993, user: {name: a}}]}}], result: {status: 200, items: [{id: 9007199254740993, name: a}]}}
    - {tool: read, args: {nw_fields: [name]}, sends: GET /t, replies: *rows, result: {status: 200, items: [{name: a}]}}
    - {tool: read, sends: GET /t, result: {status: 204}}
    - {tool: create, sends: POST /t, replies: [{json: {a: 1}}], error: ['RESULT_ERROR [FATAL]', was applied]}

- name: exact and output schemas
  spec: {components: {schemas: {Pot: {properties: {code: {type: string, pattern: '^[a-z]+$'}, next: {$ref: '#/components/schemas/Pot'}}}}}}
  paths: {/t: {post: {requestBody: &pot {content: {application/json: {schema: {$ref: '#/components/schemas/Pot'}}}}, responses: {'200': *pot}}}}
  config: {schemas: exact, output_schema: true}
  calls:
    - listed: ['"pattern":"^[a-z]+$"', '"$ref":"#/$defs/Pot"', '"required":["status"]', '"code":{"description":"(string)"}']
      args: {code: a}
      sends: 'POST /t | {"code":"a"}'
      replies: [{json: {code: null}}]
      result: {status: 200, data: {code: null}}

- name: an overlay mends the request
  paths: {/t: {get: {parameters: [{name: ids, in: query, schema: {type: array}}]}, delete: {}}}
  overlay:
    - {target: "$.paths.*.get.parameters[?@.name == 'ids']", update: {explode: false}}
    - {target: $.paths.*.delete, remove: true}
  tools: [get_t]
  calls:
    - {args: {ids: [1, 2]}, sends: 'GET /t?ids=1,2'}
