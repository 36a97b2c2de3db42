- name: statuses of a read
  paths: &read {/t: {get: {}}}
  calls:
    - {sends: GET /t, replies: [{status: 404, json: {message: no such pot}}], error: ['[BUSINESS]', '404', no such pot]}
    - {sends: GET /t, replies: [{status: 403}], error: '[AUTH]'}
    - {sends: GET /t, replies: [{status: 403, headers: {X-Ratelimit-Remaining: '0', X-Ratelimit-Reset: '170'}}], error: ['HTTP_RATE_LIMITED [RETRYABLE]', resets at 170]}
    - {sends: GET /t, replies: [{status: 501, type: text/html, text: '<style>p{}</style><p>Not  here</p>'}], error: ['[FATAL]', ': Not here']}
    - {sends: GET /t, replies: [{status: 500}], error: '[RETRYABLE]'}

- name: a read is tried three times
  paths: *read
  calls:
    - {sends: [GET /t, GET /t, GET /t], replies: [{status: 503, headers: &now {Retry-After: '0'}}], error: ['HTTP_UNAVAILABLE [RETRYABLE]', '503']}
    - {sends: [GET /t, GET /t], replies: [{status: 429, headers: {Retry-After: 'Sat, 01 Jan 2000 00:00:00 GMT'}}, {json: 1}], result: {status: 200, data: 1}}
    - {sends: GET /t, replies: [{status: 429, headers: {Retry-After: '3600'}}], error: ['HTTP_RATE_LIMITED [RETRYABLE]', retry after 3600 seconds]}
    - {sends: [GET /t, GET /t], replies: [{status: 200, text: '[1', then: drop}, {json: [1]}], result: {status: 200, items: [1]}}

- name: a read of a silent API
  paths: *read
  calls:
    - {sends: GET /t, env: {NW_TIMEOUT: 400ms}, replies: [{then: hang}], error: ['TIMEOUT [RETRYABLE]', NW_TIMEOUT]}

- name: a read that runs out of time
  paths: *read
  calls:
    - {sends: GET /t, env: {NW_MAX_EXECUTION_TIME: 400ms}, replies: [{status: 200, text: '[', then: hang}], error: [TIMEOUT, NW_MAX_EXECUTION_TIME]}

- name: an answer that is too large
  paths: *read
  env: {NW_MAX_UPSTREAM_BYTES: '1000'}
  calls:
    - {sends: GET /t, replies: [{text: a, repeat: 1000}], has: aaaa}
    - {sends: GET /t, replies: [{text: a, repeat: 1001}], error: [RESPONSE_TOO_LARGE, NW_MAX_UPSTREAM_BYTES]}
    - {sends: GET /t, replies: [{text: a, repeat: 100000, gzip: true}], error: RESPONSE_TOO_LARGE}
    - {sends: GET /t, replies: [{status: 401, text: a, repeat: 1001}], error: '401'}

- name: a write is sent once
  paths: &write {/t: {post: {operationId: create}}}
  calls:
    - {sends: POST /t, replies: [{status: 503, headers: *now}], error: &unknown ['[FATAL]', outcome unknown]}
    - {sends: POST /t, replies: [{status: 500}], error: *unknown}
    - {sends: POST /t, replies: [{then: drop}], error: *unknown}
    - {sends: POST /t, replies: [{status: 201, text: '{', then: drop}], error: &applied ['[FATAL]', was applied (status 201)]}
    - {sends: POST /t, env: {NW_MAX_UPSTREAM_BYTES: '10'}, replies: [{status: 201, text: a, repeat: 11}], error: *applied}
    - {sends: POST /t, replies: [{status: 422}], error: '[BUSINESS]', lacks: outcome unknown}
    - {sends: POST /t, replies: [{status: 429, headers: *now}], error: HTTP_RATE_LIMITED, lacks: outcome unknown}
    - {env: {T_BASE_URL: $DOWN}, error: ['[RETRYABLE]', nothing was sent]}

- name: a write to a silent API
  paths: *write
  calls:
    - {sends: POST /t, env: {NW_TIMEOUT: 400ms}, replies: [{then: hang}], error: *unknown}

- name: a GET that acts is a write
  paths: {/t: {get: {operationId: act}}}
  config: {tools: {act: {kind: destructive}}}
  calls:
    - {sends: GET /t, replies: [{status: 503, headers: *now}], error: *unknown}
    - {sends: GET /t, replies: [{then: drop}], error: *unknown}
