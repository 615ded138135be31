# Deltas, then a last event that holds both messages.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: |+
      event: message
      data: {"event":"on_message_delta","data":{"id":"s1","delta":{"content":[{"type":"text","text":"The tide "}]}}}

      event: message
      data: {"event":"on_message_delta","data":{"id":"s1","delta":{"content":[{"type":"text","text":"turns at "}]}}}

      event: message
      data: {"event":"on_message_delta","data":{"id":"s1","delta":{"content":[{"type":"text","text":"**noon**."}]}}}

      event: message
      data: {"final":true,"requestMessage":{"text":"When?","isCreatedByUser":true},"responseMessage":{"text":"The tide turns at **noon**.","error":false,"unfinished":false}}

