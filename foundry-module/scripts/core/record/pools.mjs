export { sum } from "../sheet/pools.mjs";
