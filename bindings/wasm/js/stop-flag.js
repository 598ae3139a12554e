// A flag that one thread raises and a busy worker reads. A worker gets no message while it searches.
//
// A `SharedArrayBuffer` is the simple way, but needs the COOP and COEP headers from the server.
// Without it the flag is a blob URL, which is raised by revoking it: the worker finds out when a
// synchronous request for it fails.

/** @typedef {Int32Array | string} Flag */

/** A request costs about a millisecond. */
const MILLISECONDS_BETWEEN_REQUESTS = 40;

/** @returns {Flag} */
export function newFlag() {
  return typeof SharedArrayBuffer === "undefined"
    ? URL.createObjectURL(new Blob())
    : new Int32Array(new SharedArrayBuffer(4));
}

/** @param {Flag} flag */
export function raise(flag) {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/**
 * A function for the worker that tells whether the flag has been raised.
 * @param {Flag} flag
 * @returns {() => boolean}
 */
export function reader(flag) {
  if (typeof flag !== "string") return () => Atomics.load(flag, 0) === 1;
  let asked = performance.now();
  let isRaised = false;
  return () => {
    if (!isRaised && performance.now() - asked > MILLISECONDS_BETWEEN_REQUESTS) {
      isRaised = isRevoked(flag);
      asked = performance.now();
    }
    return isRaised;
  };
}

/** @param {string} url */
function isRevoked(url) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.send();
  } catch {
    return true;
  }
  return request.status !== 200;
}
