/** Measures two things in turn, so that both meet the same load, and compares their medians. */
export async function compare(name, max, rounds, sides) {
  const samples = Object.keys(sides).map(() => []);
  // The first round warms up.
  for (let round = 0; round <= rounds; round++) {
    for (const [side, measure] of Object.values(sides).entries()) samples[side].push(await measure());
  }
  const medians = samples.map((values) => values.slice(1).sort((a, b) => a - b)[Math.floor(rounds / 2)]);
  const figures = Object.keys(sides).map((side, index) => `${side} ${Number(medians[index].toPrecision(3))} ms`);
  return {
    name,
    value: medians[0] / medians[1],
    limit: { max },
    detail: `${figures.join(", ")}; medians of ${rounds}`,
  };
}
