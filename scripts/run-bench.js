// Runs one benchmark, on Electron's Node, and prints its rows.
import { registerHooks } from "node:module";

// Benchmarks share the tests' TypeScript. Node strips the types itself, but wants the extension that imports leave out.
registerHooks({
  resolve(specifier, context, next) {
    try {
      return next(specifier, context);
    } catch (error) {
      if (!specifier.startsWith(".")) throw error;
      return next(`${specifier}${error.code === "ERR_UNSUPPORTED_DIR_IMPORT" ? "/index" : ""}.ts`, context);
    }
  },
});

const name = process.argv[2];
const { default: benchmark } = await import(`../bench/${name}.js`);
if (typeof benchmark === "function") {
  console.log(`\n${name}`);
  for (const { name: row, value, limit = {}, detail } of await benchmark()) {
    const ok = value >= (limit.min ?? -Infinity) && value <= (limit.max ?? Infinity);
    const bounds = Object.entries(limit).map(([side, bound]) => `${side === "max" ? "at most" : "at least"} ${bound}`);
    console.log(
      `  ${ok ? "ok    " : "MISSED"} ${row}: ${Number(value.toPrecision(3))} (${bounds.join(", ") || "no limit"})`,
    );
    if (detail) console.log(`         ${typeof detail === "string" ? detail : JSON.stringify(detail)}`);
    if (!ok) process.exitCode = 1;
  }
}
