# Drafts in HTML are not the model's Markdown.
page: "Hi."
expect: { "state": "finished", "drawn": "all", "text": null }
requests:
  - as: "answer"
    received: |+
      data: {"html":"<p>Hi</p>"}

      data: {"html":"<p>Hi.</p>"}

      data: {"type":"end"}

