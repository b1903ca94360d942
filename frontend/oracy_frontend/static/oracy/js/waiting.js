const LONGEST_WAIT_MS = 10_000;

/**
 * Wait longer after each failure, but no longer than until the network is back. The random share
 * keeps a whole class from returning at the same moment.
 * @param {number} failures
 * @returns {Promise<void>}
 */
export function backOff(failures) {
  const wait = Math.min(LONGEST_WAIT_MS, 500 * 2 ** failures) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      removeEventListener("online", done);
      resolve();
    };
    const timer = setTimeout(done, wait);
    addEventListener("online", done);
  });
}
