# Parts with a start and an end, after a tool that failed.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: |+
      data: {"type":"tool-output-error","errorText":"No such page"}

      data: {"type":"start"}

      data: {"type":"text-start","id":"0"}

      data: {"type":"text-delta","id":"0","delta":"The tide "}

      data: {"type":"text-delta","id":"0","delta":"turns at "}

      data: {"type":"text-delta","id":"0","delta":"**noon**."}

      data: {"type":"text-end","id":"0"}

      data: {"type":"finish-step"}

      data: {"type":"finish"}

      data: [DONE]

