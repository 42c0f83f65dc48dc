// V8 settings for a process that opens many short-lived pages. Imported first, so that they apply to everything else.

import { setFlagsFromString } from "node:v8";

// Each page defines its classes anew, which discards optimised code. Optimise only the functions that are very hot.
setFlagsFromString("--interrupt-budget=1500000");
// The next page runs the same functions, so keep their bytecode.
setFlagsFromString("--no-flush-bytecode");
// The heap is small and mostly garbage from closed pages, so collect it less often.
setFlagsFromString("--heap-growing-percent=200");
setFlagsFromString("--semi-space-growth-factor=16");
