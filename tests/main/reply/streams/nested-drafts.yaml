# Length-prefixed JSON inside JSON strings, with the whole text each time.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": "The tide turns at **noon**." }
requests:
  - as: "answer"
    received: |+
      )]}'

      83
      [["wrb.fr",null,"[null,[\"c_1\",\"r_1\"],null,null,[[\"rc_1\",[\"The tide \"]]]]"]]
      92
      [["wrb.fr",null,"[null,[\"c_1\",\"r_1\"],null,null,[[\"rc_1\",[\"The tide turns at \"]]]]"]]
      101
      [["wrb.fr",null,"[null,[\"c_1\",\"r_1\"],null,null,[[\"rc_1\",[\"The tide turns at **noon**.\"]]]]"]]
      12
      [["di",120]]
