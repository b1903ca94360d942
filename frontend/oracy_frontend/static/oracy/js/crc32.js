const TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit += 1) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

/**
 * zlib's CRC-32. Unlike the browser's own hashes it can go on from an earlier value, and it needs
 * no HTTPS.
 * @param {Uint8Array} bytes
 * @param {number} earlier
 */
export function crc32(bytes, earlier) {
  let value = ~earlier;
  for (let at = 0; at < bytes.length; at += 1) {
    value = (TABLE[(value ^ (bytes[at] ?? 0)) & 0xff] ?? 0) ^ (value >>> 8);
  }
  return ~value >>> 0;
}
