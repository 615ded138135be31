# An event stream from before Send, where every event has its own id and reasoning is only another part.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    status: 204
    received: ""
  - as: "standing"
    received: |+
      data: {"id":"evt1","type":"message.part.delta","properties":{"sessionID":"ses1","messageID":"m1","partID":"p1","field":"text","delta":"Look "}}

      data: {"id":"evt2","type":"message.part.delta","properties":{"sessionID":"ses1","messageID":"m1","partID":"p1","field":"text","delta":"it up."}}

      data: {"id":"evt3","type":"message.part.delta","properties":{"sessionID":"ses1","messageID":"m1","partID":"p2","field":"text","delta":"The tide "}}

      data: {"id":"evt4","type":"message.part.delta","properties":{"sessionID":"ses1","messageID":"m1","partID":"p2","field":"text","delta":"turns at "}}

      data: {"id":"evt5","type":"message.part.delta","properties":{"sessionID":"ses1","messageID":"m1","partID":"p2","field":"text","delta":"**noon**."}}

      data: {"id":"evt6","type":"server.heartbeat","properties":{"sessionID":"ses1"}}

      data: {"id":"evt7","type":"message.updated","properties":{"sessionID":"ses1","info":{"id":"m1","finish":"stop"}}}

      data: {"id":"evt8","type":"session.idle","properties":{"sessionID":"ses1"}}

