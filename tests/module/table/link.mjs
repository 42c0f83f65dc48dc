/**
 * Runs a module that compile.mjs has turned into a function, after its imports.
 * bundle.mjs copies this function's text into a browser, so the function must use nothing else from this file.
 *
 * @param {string} entry The first module's URL.
 * @param {(url: string) => { specifiers: string[], run: Function }} load
 * @param {(specifier: string, importer: string) => string} resolve
 */
export async function runModules(entry, load, resolve) {
  const modules = new Map();

  /** Starts a module, which declares its names and then waits for its imports. */
  function start(url) {
    const { specifiers, run } = load(url);
    const urls = new Map(specifiers.map((specifier) => [specifier, resolve(specifier, url)]));
    const module = { isDone: false, whenDone: [] };
    modules.set(url, module);

    const importLater = async (specifier) => {
      const wanted = resolve(specifier, url);
      const other = modules.get(wanted) ?? start(wanted);
      await other.running;
      return other.exports;
    };
    const link = async (exports, bind) => {
      module.exports = exports;
      for (const wanted of urls.values()) {
        // One that has started and is not done is further up a cycle, and is read again when it is.
        if (!modules.has(wanted)) await start(wanted).running;
        else if (!modules.get(wanted).isDone) modules.get(wanted).whenDone.push(() => bind(readImport));
      }
      bind(readImport);
    };
    const readImport = (specifier, name) => {
      const { exports, isDone } = modules.get(urls.get(specifier));
      if (name === undefined) return exports;
      if (!(name in exports)) throw new SyntaxError(`${specifier} has no export ${name}, which ${url} imports.`);
      try {
        return exports[name];
      } catch (error) {
        if (isDone) throw error;
      }
    };

    module.running = run(Object.assign(importLater, { meta: { url } }), link).then(() => {
      module.isDone = true;
      for (const bindAgain of module.whenDone) bindAgain();
    });
    return module;
  }

  await start(entry).running;
}
