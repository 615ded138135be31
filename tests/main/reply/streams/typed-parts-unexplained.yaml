# The site doesn't know why the model stopped in mid-sentence.
page: "The tide turns at"
expect: { "state": "failed", "words": "never said" }
requests:
  - as: "answer"
    received: |+
      data: {"type":"start"}

      data: {"type":"text-start","id":"0"}

      data: {"type":"text-delta","id":"0","delta":"The tide "}

      data: {"type":"text-delta","id":"0","delta":"turns at "}

      data: {"type":"finish","finishReason":"unknown"}

      data: [DONE]

