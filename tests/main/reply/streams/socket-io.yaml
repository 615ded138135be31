# The first token comes in the start event, and the whole message at the end.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "socket"
    received:
      - '42["task_start",{}]'
      - '42["stream_start",{"id":"m1","type":"assistant_message","output":"The tide "}]'
      - '42["stream_token",{"id":"m1","token":"turns at "}]'
      - "2"
      - '42["stream_token",{"id":"m1","token":"**noon**."}]'
      - '42["update_message",{"id":"m1","type":"assistant_message","output":"The tide turns at **noon**.","isError":false}]'
      - '42["task_end",{}]'
