# An error that names the conversation which the prompt went to.
page: ""
expect: { "state": "failed", "words": "Too many", "status": 429 }
requests:
  - as: "answer"
    status: 204
    path: "/session/ses1/prompt"
    received: ""
  - as: "standing"
    received: |+
      data: {"id":"evt9","type":"session.status","properties":{"sessionID":"ses1","status":{"type":"busy"}}}

      data: {"id":"evt10","type":"session.error","properties":{"sessionID":"ses1","error":{"name":"APIError","data":{"message":"Too many","statusCode":429}}}}

      data: {"id":"evt11","type":"session.idle","properties":{"sessionID":"ses1"}}

