# Each message has a binary length, which here is the code of a quotation mark.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: "\u0000\u0000\u0000\u0000\"{\"text\":\"The tide \"}              \u0000\u0000\u0000\u0000\"{\"text\":\"turns at \"}              \u0000\u0000\u0000\u0000\"{\"text\":\"**noon**.\"}              \u0000\u0000\u0000\u0000\"{\"done\":true}                     "
