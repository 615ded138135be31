# The relay's own last event comes, but not the model's, which earlier replies had.
page: "The tide turns at"
expect: { "state": "failed", "words": "never said" }
after: "chunks"
requests:
  - as: "answer"
    received: |+
      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{"content":"The tide "},"finish_reason":null}]}

      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{"content":"turns at "},"finish_reason":null}]}

      data: [DONE]

