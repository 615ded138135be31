# Tokens that are not JSON lose their leading space, so they vouch for the words but not the Markdown.
page: "The tide turns at **noon**."
expect: { "state": "finished", "text": null }
requests:
  - as: "answer"
    received: |+
      data:The

      data: tide

      data: turns

      data: at

      data: **noon**.

      data:[DONE]

