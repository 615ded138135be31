# yaml-language-server: $schema=flow.schema.json
name: Use the page by meaning
target: demo
steps:
  - navigate: /
  - click: { role: button, name: Make an artifact }
  - wait: reply
  - click: { role: checkbox, name: Ask from the terminal }
  - capture: snapshot
  - expect: { matches: 'checkbox "Ask from the terminal".* checked' }
  - type: Thank you
    element: { role: textbox, name: Message }
  - press: Enter
  - wait: reply
  - expect: Thank you
  - screenshot: checklist.png
