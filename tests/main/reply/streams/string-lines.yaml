# Each line is one JSON string.
page: "Short."
expect: { "state": "finished", "text": "Short." }
requests:
  - as: "answer"
    received: |
      "Shor"
      "t."
