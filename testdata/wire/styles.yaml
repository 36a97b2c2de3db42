# Each location, style and explode, with a string, a list and an object.

- name: path simple not exploded
  spec: {openapi: 3.1.0}
  paths: {'/t/{p}': {get: {parameters: [{name: p, in: path, style: simple, explode: false, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t/tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t/tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t/w,3,h,4'}

- name: path simple exploded
  spec: {openapi: 3.1.0}
  paths: {'/t/{p}': {get: {parameters: [{name: p, in: path, style: simple, explode: true, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t/tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t/tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t/w=3,h=4'}

- name: path label not exploded
  spec: {openapi: 3.1.0}
  paths: {'/t/{p}': {get: {parameters: [{name: p, in: path, style: label, explode: false, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t/.tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t/.tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t/.w,3,h,4'}

- name: path label exploded
  spec: {openapi: 3.1.0}
  paths: {'/t/{p}': {get: {parameters: [{name: p, in: path, style: label, explode: true, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t/.tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t/.tea.milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t/.w=3.h=4'}

- name: path matrix not exploded
  spec: {openapi: 3.1.0}
  paths: {'/t/{p}': {get: {parameters: [{name: p, in: path, style: matrix, explode: false, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t/;p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t/;p=tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t/;p=w,3,h,4'}

- name: path matrix exploded
  spec: {openapi: 3.1.0}
  paths: {'/t/{p}': {get: {parameters: [{name: p, in: path, style: matrix, explode: true, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t/;p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t/;p=tea;p=milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t/;w=3;h=4'}

- name: path default
  spec: {openapi: 3.1.0}
  paths: {'/t/{p}': {get: {parameters: [{name: p, in: path, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t/tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t/tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t/w,3,h,4'}

- name: query form not exploded
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, style: form, explode: false, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p=tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?p=w,3,h,4'}

- name: query form exploded
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, style: form, explode: true, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p=tea&p=milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?w=3&h=4'}

- name: query default
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p=tea&p=milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?w=3&h=4'}

- name: query default not exploded
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, explode: false, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p=tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?p=w,3,h,4'}

- name: query spaceDelimited
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, style: spaceDelimited, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p=tea%20milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?p=w%203%20h%204'}

- name: query spaceDelimited exploded
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, style: spaceDelimited, explode: true, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p=tea&p=milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?w=3&h=4'}

- name: query pipeDelimited
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, style: pipeDelimited, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p=tea%7Cmilk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?p=w%7C3%7Ch%7C4'}

- name: query pipeDelimited exploded
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, style: pipeDelimited, explode: true, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p=tea&p=milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?w=3&h=4'}

- name: query deepObject exploded
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, style: deepObject, explode: true, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p%5B0%5D=tea&p%5B1%5D=milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?p%5Bw%5D=3&p%5Bh%5D=4'}

- name: query deepObject
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: query, style: deepObject, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t?p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t?p%5B0%5D=tea&p%5B1%5D=milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t?p%5Bw%5D=3&p%5Bh%5D=4'}

- name: header default
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: header, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t | P: tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t | P: tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t | P: w,3,h,4'}

- name: header simple exploded
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: header, style: simple, explode: true, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t | P: tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t | P: tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t | P: w=3,h=4'}

- name: cookie form not exploded
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: cookie, style: form, explode: false, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t | Cookie: p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t | Cookie: p=tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t | Cookie: p=w,3,h,4'}

- name: cookie default
  spec: {openapi: 3.1.0}
  paths: {/t: {get: {parameters: [{name: p, in: cookie, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t | Cookie: p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t | Cookie: p=tea; p=milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t | Cookie: w=3; h=4'}

- name: cookie cookie not exploded
  spec: {openapi: 3.2.0}
  paths: {/t: {get: {parameters: [{name: p, in: cookie, style: cookie, explode: false, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t | Cookie: p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t | Cookie: p=tea,milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t | Cookie: p=w,3,h,4'}

- name: cookie cookie
  spec: {openapi: 3.2.0}
  paths: {/t: {get: {parameters: [{name: p, in: cookie, style: cookie, schema: {type: [string, array, object]}}]}}}
  calls:
    - {args: {p: tea}, sends: 'GET /t | Cookie: p=tea'}
    - {args: {p: [tea, milk]}, sends: 'GET /t | Cookie: p=tea; p=milk'}
    - {args: {p: {w: 3, h: 4}}, sends: 'GET /t | Cookie: w=3; h=4'}
