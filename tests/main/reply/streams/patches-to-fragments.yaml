# Reasoning and answer are patched at one path, and each begins inside an object.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: |+
      data: {"v":{"response":{"fragments":[{"type":"THINK","content":"Look "}]}}}

      data: {"p":"response/fragments/-1/content","o":"APPEND","v":"it up."}

      data: {"p":"response/fragments","o":"APPEND","v":[{"type":"RESPONSE","content":"The tide "}]}

      data: {"p":"response/fragments/-1/content","v":"turns at "}

      data: {"v":"**noon**."}

      data: {"p":"response/status","o":"SET","v":"FINISHED"}

