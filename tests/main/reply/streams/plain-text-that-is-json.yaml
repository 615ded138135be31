# The model's own JSON is no error.
page: '{"error": "not found"}'
expect: { "state": "finished" }
requests:
  - as: "answer"
    received:
      - '{"error": '
      - '"not found"}'
