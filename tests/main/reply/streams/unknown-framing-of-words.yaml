# The same, where the pieces are whole words.
page: "Short and sweet."
expect: { "state": "finished", "text": null }
requests:
  - as: "answer"
    received: ["> Short|", "> and|", "> sweet.|"]
