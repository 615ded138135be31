# Framing with no letters in it leaves the wording as it is, but must not pass for the model's Markdown.
page: "Short and sweet."
expect: { "state": "finished", "text": null }
requests:
  - as: "answer"
    received: ["~Shor~\n", "~t and~\n", "~ sweet.~\n"]
