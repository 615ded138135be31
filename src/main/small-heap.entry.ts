import { setFlagsFromString } from "node:v8";

// Start-up makes V8 grow its young generation by some 9 MB, which a process that mostly waits never gives back.
// The minimum reaches only heaps made from here on: the archive's workers, which need the room and can't grow either.
setFlagsFromString("--semi-space-growth-factor=1 --min-semi-space-size=4");
