# Packets over several responses to one address.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: "ok"
  - as: "standing"
    path: "/poll"
    endedAt: 1
    received: '42["token",{"text":"The tide "}]'
  - as: "other"
    path: "/poll"
    received: "42[\"token\",{\"text\":\"turns at \"}]\u001e42[\"token\",{\"text\":\"**noon**.\"}]"
  - as: "other"
    path: "/poll"
    received: '42["done",{}]'
