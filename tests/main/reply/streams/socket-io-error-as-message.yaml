# A rate limit is drawn as a message.
page: "Error code: 429 - slow down"
expect: { "state": "failed", "words": "slow down", "status": 429 }
requests:
  - as: "socket"
    received:
      - '42["new_message",{"id":"m2","type":"assistant_message","output":"Error code: 429 - slow down","isError":true}]'
      - '42["task_end",{}]'
