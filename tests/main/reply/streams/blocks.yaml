# Content blocks, and a notice of usage that is no error.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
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

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"**noon**."}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":1}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"}}

      event: message_limit
      data: {"type":"message_limit","message_limit":{"type":"within_limit"}}

      event: message_stop
      data: {"type":"message_stop"}

