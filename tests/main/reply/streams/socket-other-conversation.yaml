# Another conversation's end is not ours.
page: "The tide turns at"
expect: { "state": "unknown" }
requests:
  - as: "socket"
    received:
      - '42["events",{"chat_id":"a","message_id":"m-a","data":{"type":"chat:completion","data":{"content":"The tide "}}}]'
      - '42["events",{"chat_id":"b","message_id":"m-b","data":{"type":"chat:completion","data":{"content":"Bake for "}}}]'
      - '42["events",{"chat_id":"a","message_id":"m-a","data":{"type":"chat:completion","data":{"content":"The tide turns at "}}}]'
      - '42["events",{"chat_id":"b","message_id":"m-b","data":{"type":"chat:completion","data":{"done":true,"content":"Bake for an hour."}}}]'
