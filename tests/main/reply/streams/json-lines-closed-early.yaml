# A false flag promises a true one.
page: "The tide turns at"
expect: { "state": "failed", "words": "closed without" }
requests:
  - as: "answer"
    received: |+
      {"model":"m","message":{"role":"assistant","content":"The tide "},"done":false}
      {"model":"m","message":{"role":"assistant","content":"turns at "},"done":false}
