# Another conversation's error.
page: ""
expect: { "state": "closed" }
requests:
  - as: "answer"
    status: 204
    path: "/session/ses2/prompt"
    received: ""
  - as: "standing"
    received: |+
      data: {"id":"evt12","type":"session.status","properties":{"sessionID":"ses1"}}

      data: {"id":"evt13","type":"session.error","properties":{"sessionID":"ses1","error":{"data":{"message":"Too many"}}}}

