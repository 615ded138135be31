# A quota error inside a 200 response, before any text.
page: ""
expect: { "state": "failed", "words": "You exceeded your quota", "status": 429 }
requests:
  - as: "answer"
    received: |+
      data: {"error":{"message":"You exceeded your quota","type":"insufficient_quota"}}

