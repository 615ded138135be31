# Plain text has no sign but its end.
page: "好的，潮水在中午转向。"
expect: { "state": "finished", "text": "好的，潮水在中午转向。" }
requests:
  - as: "answer"
    received:
      - "好的，潮水"
      - "在中午转向。"
