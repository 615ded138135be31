# A fetched conversation never vouches, however well it matches.
page: "The tide turns at **noon**."
expect: { "state": "closed" }
requests:
  - as: "answer"
    received: "\b\u0096\u0001\u0012\u0004kq9z"
  - as: "other"
    received: '{"messages":[{"role":"assistant","content":"The tide turns at **noon**.","finish_reason":"stop"}]}'
