# A response in one piece vouches, but may be only an acknowledgement.
page: "The tide turns at **noon**."
expect: { "state": "vouches" }
requests:
  - as: "answer"
    received: '{"reply":"The tide turns at **noon**."}'
