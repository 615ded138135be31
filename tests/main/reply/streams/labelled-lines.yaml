# Lines with a one-letter label.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: |+
      f:{"messageId":"m1"}
      g:"Look it up."
      0:"The tide "
      0:"turns at "
      0:"**noon**."
      e:{"finishReason":"stop"}
      d:{"finishReason":"stop"}
