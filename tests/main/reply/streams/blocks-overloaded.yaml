# An error in mid-reply.
page: "The tide turns at"
expect: { "state": "failed", "words": "Overloaded" }
requests:
  - as: "answer"
    received: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"m1","role":"assistant","stop_reason":null}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"Look it up."}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"The tide "}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"turns at "}}

      event: error
      data: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}

