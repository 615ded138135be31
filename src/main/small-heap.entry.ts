import { setFlagsFromString } from "node:v8";

// Steady work makes V8 double its young generation again and again, by tens of megabytes that hold only garbage.
// The minimum reaches only heaps made from here on: the archive's workers, which need the room and can't grow either.
setFlagsFromString("--semi-space-growth-factor=1 --min-semi-space-size=4");
