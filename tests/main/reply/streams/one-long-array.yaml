# The body is one array whose items come over time.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: |+
      [{"candidates":[{"content":{"parts":[{"text":"The tide "}],"role":"model"}}]},
      {"candidates":[{"content":{"parts":[{"text":"turns at "}],"role":"model"}}]},
      {"candidates":[{"content":{"parts":[{"text":"**noon**."}],"role":"model"},"finishReason":"STOP"}]}]
