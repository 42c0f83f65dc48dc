// Counts what a tab of the practice table writes, parses and reads. It watches from outside, and loads before the page.
/* global game, SharedWorker */
(() => {
  const bytesOf = (data) => new TextEncoder().encode(typeof data === "string" ? data : JSON.stringify(data)).length;

  /** Every write since `reset`. Its `trip` is one more than that of any write that had come back when it was sent. */
  const writes = new Map();
  let lastTripBack = 0;

  function noteSent({ id, write }) {
    writes.set(id, { ...write, trip: lastTripBack + 1, sent: performance.now() });
  }

  function noteReply({ data }) {
    const write = writes.get(/^\{"type":"(?:written|refused)","id":"(\w+)"/.exec(data)?.[1]);
    if (!write) return;
    write.back = performance.now();
    lastTripBack = Math.max(lastTripBack, write.trip);
  }

  globalThis.SharedWorker = class extends SharedWorker {
    constructor(...args) {
      super(...args);
      const post = this.port.postMessage.bind(this.port);
      this.port.postMessage = (message) => {
        if (message.type === "write") noteSent(message);
        post(message);
      };
      // Added before the table's own listener, so that a reply is noted before anything that it sets off.
      this.port.addEventListener("message", noteReply);
    }
  };

  globalThis.meter = {
    bytesOf,
    reset() {
      writes.clear();
      lastTripBack = 0;
    },
    writes: () => [...writes.values()],
    bytesWritten: () => [...writes.values()].reduce((sum, { docs }) => sum + bytesOf(docs), 0),

    /** Bytes given to JSON.parse by the module's own files. Finding each caller is slow, so time nothing meanwhile. */
    async bytesParsedDuring(work) {
      const { parse } = JSON;
      let bytes = 0;
      JSON.parse = (text, ...rest) => {
        const caller = new Error().stack.split("\n")[2];
        if (caller.includes("/scripts/")) bytes += bytesOf(text);
        return parse(text, ...rest);
      };
      await work().finally(() => (JSON.parse = parse));
      return bytes;
    },

    /** Messages that the chat's collection hands out. Its other ways of reading all go through these three. */
    async messagesReadDuring(work) {
      const { messages } = game;
      const plain = Object.getPrototypeOf(game.messages);
      let read = 0;
      const counting = {
        get contents() {
          read += this.size;
          return super.contents;
        },
        get(id) {
          read++;
          return super.get(id);
        },
        find(test) {
          return super.find((message) => (read++, test(message)));
        },
      };
      Object.setPrototypeOf(messages, Object.setPrototypeOf(counting, plain));
      await work().finally(() => Object.setPrototypeOf(messages, plain));
      return read;
    },
  };
})();
