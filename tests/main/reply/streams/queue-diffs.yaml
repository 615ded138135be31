# One request joins a queue and another brings diffs as lists.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: '{"event_id":"e1"}'
  - as: "other"
    received: |+
      data: {"msg":"process_generating","event_id":"e1","output":{"data":[[{"role":"user","content":"When?"},{"role":"assistant","content":"The tide "}]]},"success":true}

      data: {"msg":"process_generating","event_id":"e1","output":{"data":[[["append",[1,"content"],"turns at "]]]},"success":true}

      data: {"msg":"process_generating","event_id":"e1","output":{"data":[[["append",[1,"content"],"**noon**."]]]},"success":true}

      data: {"msg":"process_completed","event_id":"e1","output":{"data":[[{"role":"user","content":"When?"},{"role":"assistant","content":"The tide turns at **noon**."}]]},"success":true}

