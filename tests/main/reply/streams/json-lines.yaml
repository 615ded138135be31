# JSON lines, with reasoning in tags.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: |+
      {"model":"m","message":{"role":"assistant","content":"<think>Look "},"done":false}
      {"model":"m","message":{"role":"assistant","content":"it up.</think>\n\n"},"done":false}
      {"model":"m","message":{"role":"assistant","content":"The tide "},"done":false}
      {"model":"m","message":{"role":"assistant","content":"turns at "},"done":false}
      {"model":"m","message":{"role":"assistant","content":"**noon**."},"done":false}
      {"model":"m","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop"}
