# A fetched or saved conversation has the same words, and must not hide the break.
page: "The tide turns at"
expect: { "state": "failed", "words": "ERR_CONNECTION_RESET" }
requests:
  - as: "answer"
    failure: "net::ERR_CONNECTION_RESET"
    received: |+
      data: {"t":"The tide "}

      data: {"t":"turns at "}

  - as: "other"
    received: '[{"title":"The tide turns at","preview":"The tide turns at","status":"done"}]'
  - as: "answer"
    received: '{"messages":[{"role":"assistant","content":"The tide turns at","done":true}]}'
