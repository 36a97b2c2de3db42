- name: variables and servers of paths and operations
  spec: {servers: [{url: 'http://{host}/{stage}/{v}/', variables: {host: {default: $HOST}, stage: {enum: [live, test]}, v: {default: 2}}}, {url: $OTHER}]}
  paths:
    /a: {get: {operationId: shared}}
    /b: {servers: [{url: $OTHER/path}], get: {operationId: of_path}, put: {operationId: own, servers: [{url: $OTHER/own}]}}
  calls:
    - {tool: shared, sends: GET /live/2/a}
    - {tool: of_path, sends: GET $OTHER/path/b}
    - {tool: own, sends: PUT $OTHER/own/b}
    - {tool: own, env: {T_BASE_URL: $API/env}, sends: PUT /env/b}

- name: base URL precedence
  paths: {/t: {get: {servers: [{url: $OTHER}], parameters: [{name: q, in: query}]}}}
  config: {base_url: '$API/${STAGE:yaml}'}
  calls:
    - {sends: GET /yaml/t}
    - {env: {STAGE: beta}, sends: GET /beta/t}
    - {base_url: $API/flag, sends: GET /flag/t}
    - {base_url: $API/flag, env: {T_BASE_URL: $API/env/}, sends: GET /env/t}
    - {env: {T_BASE_URL: '$API/a%2Fb?v=1#x'}, args: {q: x}, sends: 'GET /a%2Fb/t?v=1&q=x'}

- name: a base URL whose variable is unset or wrong
  paths: {/t: {get: {}}}
  config: {base_url: '${ROOT}'}
  calls:
    - {error: ROOT}
    - {env: {ROOT: not a url}, error: BASE_URL_REQUIRED}

- name: servers that are not used
  spec: {servers: [], components: {securitySchemes: {key: {type: http, scheme: bearer}}}, security: [{key: []}]}
  env: {T_TOKEN: secret}
  paths:
    /none: {get: {operationId: none}}
    /relative: {get: {operationId: relative, servers: [{url: /v1}]}}
    /example: {get: {operationId: example, servers: [{url: 'https://api.example.com'}, {url: $API}]}}
    /yours: {get: {operationId: yours, servers: [{url: 'https://your-domain.invalid'}]}}
    /unfilled: {get: {operationId: unfilled, servers: [{url: '$API/{tenant}'}]}}
  warns: [names no server, is relative, is a placeholder]
  calls:
    - {tool: none, error: &unusable [BASE_URL_REQUIRED, T_BASE_URL]}
    - {tool: relative, error: *unusable}
    - {tool: example, error: *unusable}
    - {tool: yours, error: *unusable}
    - {tool: unfilled, error: *unusable}
    - {tool: example, env: {T_BASE_URL: $API}, sends: 'GET /example | Authorization: Bearer secret'}

- name: a value at the start of the path cannot change the origin
  paths: {'/{p}': {get: {}}}
  calls:
    - {args: {p: '/@host'}, sends: GET /%2F%40host}
