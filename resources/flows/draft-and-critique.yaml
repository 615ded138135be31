# yaml-language-server: $schema=flow.schema.json
# With real sites: --var writer=claude --var critic=chatgpt
name: Draft, critique, revise
vars:
  writer: demo
  critic: demo
steps:
  - open: "{{writer}}"
  - ask: Write a short Python program that prints ten Fibonacci numbers.
    new: true
    as: draft
  - ask: |
      Name the three worst faults in this:

      {{draft}}
    target: "{{critic}}"
    new: true
    as: critique
  - save: critique.md
  - ask: |
      A reviewer says the following. Revise your program.

      {{critique}}
  - capture: code
  - save: revised.py
