import { StreamWitness } from "../../../src/main/reply/stream/witness";

/**
 * What the stream witness makes of some requests. Each has what it `received`: a body, a list of a body's chunks, or a
 * socket's messages. Send was pressed at time 0.
 */
export function readStream(requests, prompt, reply, { usualSigns = new Map(), hasArtifacts = false } = {}) {
  const witness = new StreamWitness(0, usualSigns);
  const made = requests.map((fields, index) => ({
    kind: "http",
    path: `/${index}`,
    startedAt: 0,
    sent: "",
    ...fields,
  }));
  let now = 0;
  for (const request of made) {
    const message = request.kind === "socket" ? { name: "" } : undefined;
    for (const text of [request.received ?? []].flat()) witness.take({ request, text, message }, (now += 0.001));
  }
  const since = made.filter(({ startedAt }) => startedAt >= 0);
  const facts = witness.facts(since, prompt, { texts: [reply].flat().filter(Boolean), hasArtifacts });
  if (facts.finishedAt !== undefined) witness.rememberEnding();
  return facts;
}
