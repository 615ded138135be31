# A false flag beside our own text promises a true one, even in a site's first reply.
page: "The tide turns at"
expect: { "state": "owing" }
requests:
  - as: "socket"
    received:
      - '{"text":"The tide ","done":false}'
      - '{"text":"turns at ","done":false}'
