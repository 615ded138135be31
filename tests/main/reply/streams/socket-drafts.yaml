# Drafts of two conversations on one socket.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "socket"
    received:
      - '42["events",{"chat_id":"a","message_id":"m-a","data":{"type":"chat:completion","data":{"content":"The tide "}}}]'
      - '42["events",{"chat_id":"b","message_id":"m-b","data":{"type":"chat:completion","data":{"content":"Bake for "}}}]'
      - '42["events",{"chat_id":"a","message_id":"m-a","data":{"type":"chat:completion","data":{"content":"The tide turns at "}}}]'
      - '42["events",{"chat_id":"b","message_id":"m-b","data":{"type":"chat:completion","data":{"error":{"content":"Out of flour"}}}}]'
      - '42["events",{"chat_id":"a","message_id":"m-a","data":{"type":"chat:completion","data":{"content":"The tide turns at **noon**."}}}]'
      - '42["events",{"chat_id":"a","message_id":"m-a","data":{"type":"chat:completion","data":{"done":true,"content":"The tide turns at **noon**.","title":"Tides"}}}]'
