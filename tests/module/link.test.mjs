import assert from "node:assert/strict";
import { test } from "node:test";
import { Link } from "../../foundry-module/scripts/rules-client/link.mjs";

test("two events that share an id each get their own reply", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let socket;
  globalThis.WebSocket = class extends EventTarget {
    constructor() {
      super();
      socket = this;
    }
    send() {}
    close() {}
  };
  const receive = (message) => socket.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(message) }));
  const link = new Link();
  link.pair({ url: "ws://bridge.test/", key: "key" }, "world");
  receive({ type: "welcome", protocol: 1 });

  const replies = ["same", "other", "same"].map((id) => link.ask(id, "{}"));
  for (const [id, round] of [
    ["other", 2],
    ["same", 1],
    ["same", 3],
  ])
    receive({ type: "outcome", id, round });
  assert.deepEqual(
    (await Promise.all(replies)).map(({ round }) => round),
    [1, 2, 3],
  );
  link.suspend();
});
