/** The one library that Foundry ships and the module uses: Clipper. scripts/bootstrap.py puts it in lib/. */

const CLIPPER = "../lib/clipper.mjs";

function explainAbsence() {
  throw new Error("The practice table lacks Clipper, which Foundry has. Install Node.js, and run scripts/run again.");
}

await import(CLIPPER).catch(() => Object.defineProperty(globalThis, "ClipperLib", { get: explainAbsence }));
