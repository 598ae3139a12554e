// Deflates the module, from stdin to stdout. Many hosts compress no file so large, so it ships that way.

import { buffer } from "node:stream/consumers";
import { constants, deflateRawSync } from "node:zlib";

const PART_BYTES = 1 << 19;
// The first suits code and the book. The second saves 6% on the weights, which are small numbers.
const STRATEGIES = [constants.Z_DEFAULT_STRATEGY, constants.Z_FILTERED];

const module = await buffer(process.stdin);
for (let start = 0; start < module.length; start += PART_BYTES) {
  const end = start + PART_BYTES;
  // Parts that end in a flush join into one stream.
  const finishFlush = end < module.length ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
  const [first, second] = STRATEGIES.map((strategy) =>
    deflateRawSync(module.subarray(start, end), { level: 8, strategy, finishFlush }),
  );
  process.stdout.write(first.length < second.length ? first : second);
}
