# The end of one poll is not the reply's.
page: "The tide turns at"
expect: { "state": "unknown" }
requests:
  - as: "answer"
    received: "ok"
  - as: "standing"
    path: "/poll"
    endedAt: 1
    received: "2"
  - as: "other"
    path: "/poll"
    received: "42[\"token\",{\"text\":\"The tide \"}]\u001e42[\"token\",{\"text\":\"turns at \"}]"
