# yaml-language-server: $schema=flow.schema.json
name: Turn a table into data
target: demo
steps:
  - ask: Compare the rocky planets in a table, with the columns Planet, Year (days) and Moons.
    new: true
  - capture: table
    transform: { Year (days): number, Moons: number }
    as: planets
  - expect: { min: 4, max: 4 }
  - save: planets.csv
  - save: planets.json
  - capture: pattern
    pattern: 'Mars\s*\|\s*([\d,]+)'
    transform: number
    as: martian_year
  - expect: { equals: 687 }
