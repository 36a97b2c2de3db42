- name: Link headers
  paths: {/t: {get: {parameters: [{name: page, in: query, schema: {type: integer}}], responses: {'200': {headers: {Link: {}}}}}}}
  env: {T_TOKEN: abc}
  calls:
    - arguments: [page, nw_pages]
      replies: [&one {json: [1], headers: {Link: '</t?page=9>; rel="last", <?page=2>; rel="next"'}}]
      sends: &first 'GET /t | Authorization: Bearer abc'
      result: {status: 200, items: [1], next: {arguments: {page: 2}, url: '$API/t?page=2'}}
    - {args: {nw_pages: 5}, replies: [*one, {json: [2]}], sends: &both [*first, 'GET /t?page=2 | Authorization: Bearer abc'], result: {status: 200, items: [1, 2], pages: 2}}
    - {args: {nw_pages: 2}, replies: [*one, {json: [2], headers: {Link: "</a>; rel=prev\n</t?page=3>; REL=Next"}}], sends: *both, result: {status: 200, items: [1, 2], pages: 2, next: {arguments: {page: 3}, url: '$API/t?page=3'}}}
    - {replies: [{json: [], headers: {Link: '</a>; rel=next-archive, </b>; title="x; rel=next"; rel=last'}}], sends: *first, result: {status: 200, items: []}}
    - {args: {nw_pages: 5}, replies: [*one, {json: [2], headers: {Link: '</t>; rel=next'}}], sends: *both, has: ['[1,2]', already read]}
    - {args: {nw_pages: 5}, replies: [*one], sends: *both, has: ['[1]', same page again]}
    - {args: {nw_pages: 5}, replies: [{json: [1], headers: {Link: '<$OTHER/t>; rel=next'}}], sends: *first, has: another origin}
    - {args: {nw_pages: 5}, replies: [*one, {status: 404}], sends: *both, has: ['"items":[1]', '"page":2', failed with HTTP_STATUS_ERROR]}
    - {args: {nw_pages: 5}, replies: [*one, {json: {a: 1}}], sends: *both, has: holds no list}
    - {args: {nw_pages: 5}, replies: [{json: {a: 1}}], sends: *first, has: found no list}
    - {args: {nw_pages: 0}, error: from 1 to 100}
    - {args: {nw_pages: 5}, env: {NW_MAX_RESULT_BYTES: '1024'}, replies: [*one, {type: application/jsonl, text: "1234\n", repeat: 300}], sends: *both, has: ['"items":[1]', would not fit]}

- name: a URL in the answer
  paths: {/t: {get: {responses: {'200': {content: {application/json: {schema: {properties: {value: {type: array}, '@odata.nextLink': {type: string}}}}}}}}}}
  calls:
    - {args: {nw_pages: 3}, replies: [&start {json: {value: [1], '@odata.nextLink': '$API/t?skip=1'}}, {json: {value: [2]}}], sends: &two [GET /t, 'GET /t?skip=1'], result: {status: 200, data: {value: [1, 2]}, pages: 2}}
    - {args: {nw_pages: 3}, replies: [*start, {json: {}}], sends: *two, result: {status: 200, data: {value: [1]}, pages: 2}}
    - {args: {nw_pages: 3}, replies: [*start, {type: text/html, text: Sign in}], sends: *two, has: holds no list}
    - {args: {nw_pages: 3}, replies: [{json: {value: [1], '@odata.nextLink': false}}], sends: GET /t, lacks: incomplete}

- name: a cursor
  paths:
    /t:
      get:
        parameters: [{name: q, in: query}, {name: cursor, in: query}]
        responses: {'200': {content: {application/json: {schema: {properties: {rows: {type: array}, has_more: {type: boolean}, meta: {properties: {next_cursor: {type: string}}}}}}}}}
  calls:
    - args: {q: x, nw_pages: 3, nw_fields: [rows.id]}
      replies: [{json: {rows: [{id: 1, n: 0}], meta: {next_cursor: 'a+b='}}}, {json: {rows: [], meta: {next_cursor: c}}}, {json: {rows: [{id: 2}], meta: {next_cursor: d}}}]
      sends: ['GET /t?q=x', 'GET /t?q=x&cursor=a%2Bb%3D', 'GET /t?q=x&cursor=c']
      result: {status: 200, data: {rows: [{id: 1}, {id: 2}]}, pages: 3, next: {arguments: {cursor: d}}}
    - {args: {nw_pages: 3}, replies: [{json: {rows: [1], has_more: false, meta: {next_cursor: a}}}], sends: GET /t, lacks: incomplete}
    - {args: {nw_pages: 3}, replies: [{json: {rows: [1], meta: {next_cursor: false}}}], sends: GET /t, lacks: incomplete}
    - {args: {nw_pages: 3}, replies: [{json: {rows: [1], has_more: true}}], sends: GET /t, has: incomplete}
    - args: {cursor: a, nw_pages: 9}
      replies: [{json: {rows: [1], meta: {next_cursor: b}}}, {json: {rows: [2], meta: {next_cursor: a}}}]
      sends: ['GET /t?cursor=a', 'GET /t?cursor=b']
      has: ['"rows":[1,2]', already read]

- name: a cursor that the spec does not describe
  paths: {/t: {get: {parameters: [{name: pageToken, in: query}]}}}
  calls:
    - {args: {nw_pages: 3}, replies: [{json: {pots: [1], nextPageToken: a}}, {json: {pots: [2], nextPageToken: ''}}], sends: [GET /t, 'GET /t?pageToken=a'], has: '"pots":[1,2]'}

- name: the last item
  paths: {/t: {get: {parameters: [{name: starting_after, in: query}], responses: {'200': {content: {application/json: {schema: {properties: {data: {type: array}, has_more: {type: boolean}}}}}}}}}}
  calls:
    - args: {nw_pages: 3}
      replies: [{json: {data: [{id: a}, {id: b}], has_more: true}}, {json: {data: [{id: c}], has_more: false}}]
      sends: [GET /t, 'GET /t?starting_after=b']
      result: {status: 200, data: {data: [{id: a}, {id: b}, {id: c}], has_more: false}, pages: 2}

- name: page numbers and offsets
  paths:
    /one: {get: {operationId: one, parameters: [{name: page, in: query, schema: {type: integer}}]}}
    /zero: {get: {operationId: zero, parameters: [{name: page, in: query, schema: {type: integer, minimum: 0}}]}}
    /skip: {get: {operationId: offset, parameters: [{name: offset, in: query, schema: {type: integer}}]}}
  calls:
    - {tool: one, args: {nw_pages: 9}, replies: &short [{json: [1, 2]}, {json: [3, 4]}, {json: [5]}], sends: [GET /one, 'GET /one?page=2', 'GET /one?page=3'], result: {status: 200, items: [1, 2, 3, 4, 5], pages: 3}}
    - {tool: one, args: {page: 4, nw_pages: 2}, replies: *short, sends: ['GET /one?page=4', 'GET /one?page=5'], result: {status: 200, items: [1, 2, 3, 4], pages: 2, next: {arguments: {page: 6}}}}
    - {tool: zero, args: {nw_pages: 9}, replies: [{json: [1]}, {json: []}], sends: [GET /zero, 'GET /zero?page=1'], result: {status: 200, items: [1], pages: 2}}
    - {tool: offset, args: {offset: 10, nw_pages: 9}, replies: *short, sends: ['GET /skip?offset=10', 'GET /skip?offset=12', 'GET /skip?offset=14'], has: '[1,2,3,4,5]'}

- name: styles given in the YAML
  paths:
    /find: {post: {operationId: cursor, requestBody: {content: {application/json: {schema: {properties: {from: {type: integer}}}}}}}}
    /url: {get: {operationId: url}}
    /item: {get: {operationId: item, parameters: &from [{name: from, in: query}]}}
    /page: {get: {operationId: page, parameters: *from}}
    /offset: {get: {operationId: offset, parameters: *from}}
    /link: {get: {operationId: link}, put: {operationId: replace}}
  config:
    tools:
      cursor: {kind: read, pagination: {style: cursor, argument: from, next: at.end, items: found.rows}}
      url: {pagination: {style: url, next: onward}}
      item: {pagination: {style: last_item, argument: from, next: key.n}}
      page: {pagination: {style: page, argument: from, first: 0, more: again}}
      offset: {pagination: {style: offset, argument: from, first: 1}}
      link: {pagination: {style: link, items: b}}
  calls:
    - {tool: cursor, args: {nw_pages: 3}, replies: [{json: {found: {rows: [1]}, at: {end: 9007199254740993}}}, {json: {found: {rows: [2]}}}], sends: [POST /find, 'POST /find | {"from":9007199254740993}'], has: '"rows":[1,2]'}
    - {tool: cursor, args: {nw_pages: 3}, replies: [{json: {found: {rows: [1]}, at: {end: 1}}}, {json: {found: {total: 1}}}], sends: [POST /find, 'POST /find | {"from":1}'], result: {status: 200, data: {found: {rows: [1], total: 1}}, pages: 2}}
    - {tool: url, args: {nw_pages: 3}, replies: [{json: {l: [1], onward: '?p=2'}}, {json: {l: [2], onward: null}}], sends: [GET /url, 'GET /url?p=2'], has: '"l":[1,2]'}
    - {tool: item, args: {nw_pages: 3}, replies: [{json: [{key: {n: 7}}]}, {json: []}], sends: [GET /item, 'GET /item?from=7'], has: '"pages":2'}
    - {tool: page, args: {nw_pages: 3}, replies: [{json: {l: [1], again: true}}, {json: {l: [2], again: false}}], sends: [GET /page, 'GET /page?from=1'], has: '"l":[1,2]'}
    - {tool: offset, args: {nw_pages: 3}, replies: [{json: [1, 2]}, {json: [3]}], sends: [GET /offset, 'GET /offset?from=3'], has: '[1,2,3]'}
    - {tool: link, args: {nw_pages: 3}, replies: [{json: {a: [0, 0], b: [1]}, headers: {Link: '</u>; rel=next'}}, {json: {b: [2]}}], sends: [GET /link, GET /u], has: '"b":[1,2]'}
    - {tool: replace, args: {nw_pages: 2}, error: only on tools that read}

- name: pagination of a write
  paths: {/t: {delete: {operationId: erase}}}
  config: {tools: {erase: {pagination: {style: page, argument: p}}}}
  fails: [is not a read tool, has no argument p]
