# yaml-language-server: $schema=flow.schema.json
name: Ask for code and save it
target: demo
vars:
  task: yields the Fibonacci numbers
steps:
  - new
  - ask: Write a Python function that {{task}}.
  - capture: code
    language: python
  - expect: "def "
  - save: fibonacci.py
