overlay: 1.0.0
info: {title: Fixes, version: "1"}
actions:
  - target: $.paths['/forecast/{city}'].get
    update: {summary: Get a city's forecast.}
