# A pause in a response that has promised its end.
page: "The tide turns at"
expect: { "state": "owing" }
requests:
  - as: "answer"
    endedAt: null
    received: |+
      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{"content":"The tide "},"finish_reason":null}]}

      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{"content":"turns at "},"finish_reason":null}]}

