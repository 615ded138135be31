# A stream that announced its start stops in its text, heartbeats aside.
page: "The tide turns at"
expect: { "state": "failed", "words": "closed without" }
requests:
  - as: "answer"
    received: |+
      data: {"type":"start"}

      data: {"type":"text-start","id":"0"}

      data: {"type":"text-delta","id":"0","delta":"The tide "}

      data: {"type":"text-delta","id":"0","delta":"turns at "}

      data: {"type":"ping"}

