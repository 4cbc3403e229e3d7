// Usage: node in_three.mjs NODE_MODULES FILE REPORT
// Loads a file with three.js, and writes down what it sees. See check.py.
import { readFileSync, writeFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

const [modules, source, report] = process.argv.slice(2);
const three = await import(`${modules}/three/build/three.module.js`);
const { GLTFLoader } = await import(`${modules}/three/examples/jsm/loaders/GLTFLoader.js`);
const weights = [0.3117, 0.3271, 0.3612];

// Stands in for a browser's decoder. Tuff's textures are one chunk of RGB, whose rows are unfiltered or have the filter Up.
globalThis.self = globalThis;
globalThis.createImageBitmap = async (blob) => {
  const png = Buffer.from(await blob.arrayBuffer());
  const rows = inflateSync(png.subarray(41, 41 + png.readUInt32BE(33)));
  const width = png.readUInt32BE(16);
  const stride = 3 * width + 1;
  for (let row = stride; row < rows.length; row += stride) {
    for (let i = row + 1; rows[row] === 2 && i < row + stride; i++) {
      rows[i] += rows[i - stride];
    }
  }
  return { width, height: png.readUInt32BE(20), rows };
};

function colourOf({ geometry, material }, indices) {
  if (material.vertexColors) {
    const colour = new three.Color().fromBufferAttribute(geometry.attributes.color, indices[0]);
    return colour.convertLinearToSRGB().toArray().map((value) => 255 * value);
  }
  const uv = new three.Vector2();
  indices.forEach((index, i) => uv.addScaledVector(new three.Vector2().fromBufferAttribute(geometry.attributes.uv, index), weights[i]));
  const { width, height, rows } = material.map.image;
  const first = Math.floor(uv.y * height) * (3 * width + 1) + 1 + 3 * Math.floor(uv.x * width);
  const exact = material.map.magFilter === three.NearestFilter && material.map.colorSpace === three.SRGBColorSpace;
  return exact ? [...rows.subarray(first, first + 3)] : [-99, -99, -99];
}

const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(source)).buffer, "");
scene.updateMatrixWorld();
const seen = { meshes: [], colliders: 0, triangles: [], widths: [], weights };
scene.traverse((node) => {
  if (node.userData.collider) {
    seen.colliders += 1;
  } else if (node.isMesh) {
    seen.meshes.push(node.name);
    const { index, attributes } = node.geometry;
    for (let first = 0; first < index.count; first += 3) {
      const indices = [...index.array.subarray(first, first + 3)];
      const corners = indices.map((i) => node.localToWorld(new three.Vector3().fromBufferAttribute(attributes.position, i)).toArray());
      seen.triangles.push({ corners, mirrored: node.matrixWorld.determinant() < 0, colour: colourOf(node, indices) });
    }
  }
});
for (const clip of animations) {
  const mixer = new three.AnimationMixer(scene);
  mixer.clipAction(clip).play();
  for (const seconds of [0.05, 0.15, 0.25]) {
    mixer.setTime(seconds);
    scene.updateMatrixWorld(true);
    seen.widths.push(new three.Box3().setFromObject(scene, true).getSize(new three.Vector3()).x);
  }
}
writeFileSync(report, JSON.stringify(seen));
