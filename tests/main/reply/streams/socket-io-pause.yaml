# A socket that has announced an end before owes one now.
page: "The tide turns at **noon**."
expect: { "state": "owing" }
after: "socket-io"
requests:
  - as: "socket"
    received:
      - '42["task_start",{}]'
      - '42["stream_start",{"id":"m1","type":"assistant_message","output":"The tide "}]'
      - '42["stream_token",{"id":"m1","token":"turns at "}]'
      - "2"
      - '42["stream_token",{"id":"m1","token":"**noon**."}]'
