# Another stream has the reply's letters, but not its text.
page: "Tide at noon"
expect: { "state": "unknown" }
requests:
  - as: "other"
    received: |+
      data: {"t":"The idea, "}

      data: {"t":"that no one "}

      data: {"t":"knows."}

      data: [DONE]

