# Patches that leave out their path, with a citation in private-use characters.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: |+
      event: delta_encoding
      data: "v1"

      event: delta
      data: {"p":"","o":"add","v":{"message":{"id":"user","author":{"role":"user"},"content":{"content_type":"text","parts":["When?"]},"status":"finished_successfully"},"conversation_id":"c1"},"c":0}

      event: delta
      data: {"v":{"message":{"id":"assistant","author":{"role":"assistant"},"content":{"content_type":"text","parts":[""]},"status":"in_progress"},"conversation_id":"c1"},"c":1}

      event: delta
      data: {"p":"/message/content/parts/0","o":"append","v":"The tide "}

      event: delta
      data: {"v":"turns at "}

      event: delta
      data: {"p":"","o":"patch","v":[{"p":"/message/content/parts/0","o":"append","v":"**noon**. \ue200cite\ue202turn0search1\ue201"},{"p":"/message/status","o":"replace","v":"finished_successfully"},{"p":"/message/metadata","o":"append","v":{"finish_details":{"type":"stop"}}}]}

      data: {"type":"title_generation","title":"The tide"}

      data: {"type":"message_stream_complete"}

      data: [DONE]

