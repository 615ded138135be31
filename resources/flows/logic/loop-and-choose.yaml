# yaml-language-server: $schema=../flow.schema.json
name: Loop over a table's rows
target: demo
steps:
  - retry: 2
    steps:
      - ask: Compare the rocky planets in a table, with the columns Planet, Year (days) and Moons.
        new: true
  - capture: table
    transform: { Planet: upper, Moons: number }
    as: planets
  - for_each: "{{planets}}"
    as: planet
    steps:
      - if: { value: "{{planet.Moons}}", min: 1 }
        steps:
          - ask: Name the moons of {{planet.Planet}}.
          - save: moons.md
            value: "## {{planet.Planet}}, as of {{date}}\n\n{{reply}}"
            append: true
        else:
          - print: "{{planet.Planet}} has no moon to ask about."
