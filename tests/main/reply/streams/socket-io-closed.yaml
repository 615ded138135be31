# The socket closes in mid-reply.
page: "The tide turns at **noon**."
expect: { "state": "failed", "words": "connection closed" }
requests:
  - as: "socket"
    endedAt: 5
    received:
      - '42["task_start",{}]'
      - '42["stream_start",{"id":"m1","type":"assistant_message","output":"The tide "}]'
      - '42["stream_token",{"id":"m1","token":"turns at "}]'
      - "2"
      - '42["stream_token",{"id":"m1","token":"**noon**."}]'
