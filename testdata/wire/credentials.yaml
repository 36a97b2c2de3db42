- name: each type of scheme
  spec:
    components:
      securitySchemes:
        jwt: {type: http, scheme: Bearer}
        login: {type: http, scheme: basic}
        head: {type: apiKey, in: header, name: X-Key}
        ask: {type: apiKey, in: query, name: key}
        jar: {type: apiKey, in: cookie, name: sid}
        hard: {type: http, scheme: digest}
  paths:
    /t:
      parameters: [{name: q, in: query}, {name: c, in: cookie}]
      get: {operationId: jwt, security: [{jwt: []}]}
      put: {operationId: login, security: [{login: []}]}
      post: {operationId: keys, security: [{head: [], ask: [], jar: []}]}
      patch: {operationId: either, security: [{}, {head: [], ask: []}, {jwt: []}]}
      delete: {operationId: public, security: []}
      head: {security: [{hard: []}]}
  skips: needs the security scheme hard
  files: {token.txt: "from-file\n"}
  calls:
    - {tool: jwt, env: {T_TOKEN: abc}, sends: 'GET /t | Authorization: Bearer abc'}
    - {tool: jwt, env: {T_TOKEN: 'Bearer abc'}, sends: 'GET /t | Authorization: Bearer abc'}
    - {tool: jwt, env: {T_TOKEN_FILE: $DIR/token.txt}, sends: 'GET /t | Authorization: Bearer from-file'}
    - {tool: jwt, env: {T_TOKEN_FILE: $DIR/missing.txt}, error: T_TOKEN_FILE}
    - {tool: jwt, env: {T_TOKEN: "first-line\nsecond"}, error: control character, lacks: first-line}
    - {tool: jwt, error: [SECRET_NOT_FOUND, T_TOKEN]}
    - {tool: login, env: {T_BASIC_AUTH: 'user:pa:ss'}, sends: 'PUT /t | Authorization: Basic dXNlcjpwYTpzcw=='}
    - {tool: login, env: {T_BASIC_AUTH: key}, sends: 'PUT /t | Authorization: Basic a2V5Og=='}
    - {tool: keys, env: &keys {T_HEAD_API_KEY: h, T_ASK_API_KEY: 'a&+', T_JAR_API_KEY: j, T_TOKEN: abc}, args: {q: x, c: y}, sends: 'POST /t?q=x&key=a%26%2B | Cookie: c=y; sid=j | X-Key: h'}
    - {tool: keys, env: {T_HEAD_API_KEY: h}, error: [T_ASK_API_KEY, T_JAR_API_KEY]}
    - {tool: either, env: *keys, sends: 'PATCH /t?key=a%26%2B | X-Key: h'}
    - {tool: either, env: {T_HEAD_API_KEY: h, T_TOKEN: abc}, sends: 'PATCH /t | Authorization: Bearer abc'}
    - {tool: either, replies: [{status: 401}], sends: PATCH /t, error: ['[AUTH]', no credential was sent]}
    - {tool: public, env: *keys, sends: DELETE /t}

- name: bearer schemes count as one
  spec: {components: {securitySchemes: {a: {type: oauth2, flows: {implicit: {}}}, b: {type: openIdConnect}}}, security: [{a: [read], b: []}]}
  paths: {/t: {get: {}}}
  calls:
    - {env: {T_ACCESS_TOKEN: abc}, sends: 'GET /t | Authorization: Bearer abc'}

- name: a spec without schemes
  paths: {/t: {get: {parameters: [{name: Authorization, in: header}]}}}
  warns: no security scheme
  calls:
    - {arguments: [], sends: GET /t}
    - {env: {T_TOKEN: abc}, sends: 'GET /t | Authorization: Bearer abc'}

- name: auth in the YAML beats the spec
  spec: {components: {securitySchemes: {jwt: {type: http, scheme: bearer}}}, security: [{jwt: []}]}
  paths: {/t: {get: {security: []}}}
  config: {auth: {provider: static_token, header_name: X-Pass, prefix: Key, secret_key: MY_PASS}}
  calls:
    - {env: {MY_PASS: abc, T_TOKEN: other}, sends: 'GET /t | X-Pass: Key abc'}
    - {error: MY_PASS}

- name: credential parameters are never arguments
  spec: {components: {securitySchemes: {head: {type: apiKey, in: header, name: X-Pass}}}, security: [{head: []}]}
  paths: {/t: {get: {parameters: [{name: x-pass, in: header, required: true}, {name: access_token, in: query}, {name: page_token, in: header}]}}}
  env: {T_API_KEY: abc}
  calls:
    - {arguments: [page_token], sends: 'GET /t | X-Pass: abc'}
    - {args: {x-pass: mine}, error: unknown argument}

- name: a required key that no scheme covers
  paths: {/t: {get: {parameters: [{name: api_key, in: query, required: true}]}}}
  warns: filled from T_API_KEY
  calls:
    - {arguments: [], env: {T_API_KEY: abc}, sends: 'GET /t?api_key=abc'}
    - {error: T_API_KEY}

- name: an exploded object cannot stand in for a credential
  spec: {components: {securitySchemes: {ask: {type: apiKey, in: query, name: key}, jar: {type: apiKey, in: cookie, name: sid}}}, security: [{ask: [], jar: []}]}
  paths: {/t: {get: {parameters: [{name: q, in: query, schema: {type: object}}, {name: c, in: cookie, schema: {type: object}}]}}}
  env: {T_ASK_API_KEY: a, T_JAR_API_KEY: j}
  calls:
    - {args: {q: {key: mine, x: 1}, c: {sid: mine, y: 2}}, sends: 'GET /t?x=1&key=a | Cookie: y=2; sid=j'}

- name: echoes are redacted
  spec: {components: {securitySchemes: {ask: {type: apiKey, in: query, name: key}}}, security: [{ask: []}]}
  paths: {/t: {get: {}}}
  env: {T_API_KEY: 'tea/pot+lid&42'}
  calls:
    - {sends: &get 'GET /t?key=tea%2Fpot%2Blid%2642', replies: [{json: {'tea/pot+lid&42': 'is tea/pot+lid&42!'}}], result: {status: 200, data: {'[REDACTED]': 'is [REDACTED]!'}}}
    - {sends: *get, replies: [{type: application/json, text: '["tea\/pot\u002Blid\u002642"]'}], result: {status: 200, items: ['[REDACTED]']}}
    - {sends: *get, replies: [{type: text/html, text: 'tea%2Fpot%2Blid%2642 tea%2fpot%2blid%2642 tea/pot+lid&amp;42'}], result: {status: 200, data: '[REDACTED] [REDACTED] [REDACTED]'}}
    - {sends: *get, replies: [{json: {body: '{"key":"tea/pot+lid\u002642"}'}}], lacks: lid}
    - {sends: *get, replies: [{json: [dGVhL3BvdCtsaWQmNDI=, eDp0ZWEvcG90K2xpZCY0Mg==]}], lacks: [L3BvdCts, cG90K2xp]}
    - {sends: *get, replies: [{status: 400, text: 'bad key tea/pot+lid&42'}], error: 'bad key [REDACTED]', lacks: lid&42}
    - {sends: *get, replies: [{status: 201, headers: {Location: '/new?key=tea%2Fpot%2Blid%2642&a=1'}}], result: {status: 201, location: '$API/new?a=1'}}
    - {sends: *get, replies: [{json: [], headers: {Link: '</t?p=2&key=tea%2Fpot%2Blid%2642>; rel=next'}}], result: {status: 200, items: [], next: {url: '$API/t?p=2'}}}
    - {env: {T_BASE_URL: $DOWN}, error: HTTP_UNAVAILABLE, lacks: Fpot}
    - {env: {T_API_KEY: short}, sends: 'GET /t?key=short', replies: [{json: [shortly]}], result: {status: 200, items: [shortly]}}
    - {env: {T_API_KEY: '123456789'}, sends: 'GET /t?key=123456789', replies: [{json: [123456789, 1]}], result: {status: 200, items: ['[REDACTED]', 1]}}

- name: a password and a secret header are redacted, a plain variable is not
  paths: {/t: {get: {}}}
  config: {auth: {provider: static_token, prefix: Basic, encoding: base64}, headers: {X-Org: '${ORG}', X-Sig: '${APP_SECRET}'}}
  env: {T_BASIC_AUTH: 'somebody:password', ORG: tea-company, APP_SECRET: very-secret}
  calls:
    - sends: 'GET /t | Authorization: Basic c29tZWJvZHk6cGFzc3dvcmQ= | X-Org: tea-company | X-Sig: very-secret'
      replies: [{json: [somebody, password, tea-company, very-secret]}]
      result: {status: 200, items: [somebody, '[REDACTED]', tea-company, '[REDACTED]']}

- name: redirects
  spec: {components: {securitySchemes: {head: {type: apiKey, in: header, name: X-Key}, ask: {type: apiKey, in: query, name: key}}}, security: [{head: [], ask: []}]}
  config: {headers: {X-Org: tea}}
  env: {T_HEAD_API_KEY: h, T_ASK_API_KEY: a}
  paths: {/t: {get: {operationId: read}, put: {operationId: replace, requestBody: {required: true, content: {application/json: {schema: {properties: {a: {}}}}}}}}}
  calls:
    - {tool: read, replies: [{status: 302, headers: {Location: '/u?key=a'}}, {}], sends: [&read 'GET /t?key=a | X-Key: h | X-Org: tea', 'GET /u?key=a | X-Key: h | X-Org: tea']}
    - {tool: read, replies: [{status: 302, headers: {Location: '$OTHER/u?key=a&sig=1'}}, {}], sends: [*read, 'GET $OTHER/u?sig=1']}
    - {tool: read, replies: [{status: 302, headers: {Location: '$OTHER/u?key=theirs'}}, {status: 307, headers: {Location: $API/back}}, {}], sends: [*read, 'GET $OTHER/u?key=theirs', GET /back]}
    - {tool: read, replies: [{status: 301, headers: {Location: /t}}], sends: [*read, *read, *read, *read, *read, *read], error: HTTP_REDIRECT}
    - {tool: read, replies: [{status: 302, headers: {Location: 'data:,x'}}], sends: *read, error: not followed}
    - {tool: replace, replies: [{status: 308, headers: {Location: /u}}, {}], sends: [&put 'PUT /t?key=a | X-Key: h | X-Org: tea | {}', 'PUT /u?key=a | X-Key: h | X-Org: tea | {}']}
    - {tool: replace, replies: [{status: 307, headers: {Location: $OTHER/u}}], sends: *put, error: 'HTTP_REDIRECT [FATAL]'}
    - {tool: replace, replies: [{status: 302, headers: {Location: /u}}], sends: *put, error: [not followed, outcome unknown]}
