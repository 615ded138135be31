# An error line.
page: "The tide turns at"
expect: { "state": "failed", "words": "An error occurred." }
requests:
  - as: "answer"
    received: |+
      f:{"messageId":"m1"}
      g:"Look it up."
      0:"The tide "
      0:"turns at "
      3:"An error occurred."
