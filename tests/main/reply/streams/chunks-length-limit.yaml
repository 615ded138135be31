# The model ran out of tokens.
page: "The tide turns at"
expect: { "state": "failed", "words": "length limit" }
requests:
  - as: "answer"
    received: |+
      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{"content":"The tide "},"finish_reason":null}]}

      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{"content":"turns at "},"finish_reason":null}]}

      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{},"finish_reason":"length"}]}

      data: [DONE]

