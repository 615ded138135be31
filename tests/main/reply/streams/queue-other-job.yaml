# Another job's end in the same queue is not ours.
page: "The tide turns at"
expect: { "state": "open" }
requests:
  - as: "answer"
    received: '{"event_id":"e1"}'
  - as: "other"
    endedAt: null
    received: |+
      data: {"msg":"process_generating","event_id":"e1","output":{"data":[[{"role":"user","content":"When?"},{"role":"assistant","content":"The tide "}]]},"success":true}

      data: {"msg":"process_generating","event_id":"e1","output":{"data":[[["append",[1,"content"],"turns at "]]]},"success":true}

      data: {"msg":"process_completed","event_id":"e2","output":{"data":[""]},"success":true}

