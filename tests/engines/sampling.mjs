// What the scripts for three.js and Babylon.js share. See imports.py.
import { inflateSync } from "node:zlib";

export const weights = [0.3117, 0.3271, 0.3612];
export const times = [0.05, 0.15, 0.25];

// Stands in for a browser's decoder. Tuff's textures are one chunk of RGB, whose rows are unfiltered or have the filter Up.
export function decodeTexture(png) {
  const rows = inflateSync(png.subarray(41, 41 + png.readUInt32BE(33)));
  const width = png.readUInt32BE(16);
  const stride = 3 * width + 1;
  for (let row = stride; row < rows.length; row += stride) {
    for (let i = row + 1; rows[row] === 2 && i < row + stride; i++) {
      rows[i] += rows[i - stride];
    }
  }
  return { width, height: png.readUInt32BE(20), rows };
}

export function texelAt({ width, height, rows }, u, v) {
  const first = Math.floor(v * height) * (3 * width + 1) + 1 + 3 * Math.floor(u * width);
  return [...rows.subarray(first, first + 3)];
}
