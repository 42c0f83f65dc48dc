/** Parses the pairing link, and diagnoses failed connections to the bridge. */

/** @typedef {{ url: string, key: string }} Pairing */

/**
 * @typedef {"unpaired" | "connecting" | "connected" | "down" | "blocked" | "wrongKey" | "oldModule" | "oldBridge"
 *   | "prompt" | "refused" | "mixed" | "publicHttp" | "offline"} LinkState
 */

export const PROTOCOL = 1;
/** The first release whose rolls have `is_damage`, which cards need. The protocol number did not change with it. */
const OLDEST_BRIDGE = "0.3.0";
const PROBE_MS = 2000;
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const PRIVATE =
  /^((10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)(\.\d+)+|\[f[cde].*|[^.[]+|.+\.(local|lan|home|internal|home\.arpa))$/;

/** @param {unknown} version From a welcome. */
export const isOutdated = (version) =>
  typeof version === "string" && version.localeCompare(OLDEST_BRIDGE, "en", { numeric: true }) < 0;

/**
 * Finds the link in whatever was pasted: the whole line from the bridge's window, or the practice table's address.
 * @param {string} text
 * @returns {Pairing | null}
 */
export function parsePairing(text) {
  const found = /\b(?:ws|http)(s?):\/\/([^\s#"'<>]+)#([^\s"'<>]+)/i.exec(text);
  if (!found) return null;
  try {
    const url = new URL(`ws${found[1].toLowerCase()}://${found[2]}`);
    url.search = "";
    return { url: url.href, key: decodeURIComponent(found[3]) };
  } catch {
    return null;
  }
}

/**
 * @param {{ code: number, reason: string }} closed
 * @returns {LinkState | undefined}
 */
export function refusalOf({ code, reason }) {
  if (code === 4001) return "wrongKey";
  if (code === 4002) return /update the bridge/i.test(reason) ? "oldBridge" : "oldModule";
  return undefined;
}

/**
 * Whether anything answers plain HTTP at the bridge's address.
 * @param {string} url
 */
export async function isUp(url) {
  const health = `${url.replace(/^ws/, "http").replace(/\/$/, "")}/health`;
  try {
    return (await fetch(health, { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) })).ok;
  } catch {
    return false;
  }
}

/**
 * How the browser restricts a public page's access to the bridge's local address. Undefined if it does not.
 * @param {string} url
 * @returns {Promise<"prompt" | "refused" | "publicHttp" | undefined>}
 */
export async function localNetworkRestriction(url) {
  const target = new URL(url).hostname;
  const isLocal = (/** @type {string} */ host) => LOOPBACK.test(host) || PRIVATE.test(host);
  if (isLocal(location.hostname) || !isLocal(target)) return undefined;
  if (!isSecureContext) return "publicHttp";
  // Chromium 145 split the permission in two; the last name is the one from before.
  for (const name of [LOOPBACK.test(target) ? "loopback-network" : "local-network", "local-network-access"]) {
    const permission = await navigator.permissions
      .query({ name: /** @type {PermissionName} */ (name) })
      .catch(() => null);
    if (permission)
      return { prompt: /** @type {const} */ ("prompt"), denied: /** @type {const} */ ("refused"), granted: undefined }[
        permission.state
      ];
  }
  return undefined;
}
