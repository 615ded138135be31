# The page took a type for a tag, and spells a list in its own way.
page: "- Use Vec here\n- or a slice"
expect: { "state": "finished", "text": "* Use Vec<String> here\n* or a slice" }
requests:
  - as: "answer"
    received: |+
      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{"content":"* Use Vec<String> here"},"finish_reason":null}]}

      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{"content":"\n* or a slice"},"finish_reason":null}]}

      data: {"id":"c1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

