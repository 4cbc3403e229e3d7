// Usage: node in_three.mjs NODE_MODULES FILE REPORT
// Loads a file with three.js, and writes down what it sees. See imports.py.
import { readFileSync, writeFileSync } from "node:fs";
import { decodeTexture, texelAt, times, weights } from "./sampling.mjs";

const [modules, source, report] = process.argv.slice(2);
const three = await import(`${modules}/three/build/three.module.js`);
const { GLTFLoader } = await import(`${modules}/three/examples/jsm/loaders/GLTFLoader.js`);

globalThis.self = globalThis;
globalThis.createImageBitmap = async (blob) => decodeTexture(Buffer.from(await blob.arrayBuffer()));

function colourOf({ geometry, material }, indices) {
  if (material.vertexColors) {
    const colour = new three.Color().fromBufferAttribute(geometry.attributes.color, indices[0]);
    return colour.convertLinearToSRGB().toArray().map((value) => 255 * value);
  }
  const uv = new three.Vector2();
  indices.forEach((index, i) => uv.addScaledVector(new three.Vector2().fromBufferAttribute(geometry.attributes.uv, index), weights[i]));
  const exact = material.map.magFilter === three.NearestFilter && material.map.colorSpace === three.SRGBColorSpace;
  return exact ? texelAt(material.map.image, uv.x, uv.y) : [-99, -99, -99];
}

const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(source)).buffer, "");
scene.updateMatrixWorld();
const seen = { meshes: [], colliders: 0, triangles: [], poses: {}, weights };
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
  seen.poses[clip.name] = times.map((seconds) => {
    mixer.setTime(seconds);
    scene.updateMatrixWorld(true);
    return scene.getObjectsByProperty("isMesh", true).flatMap((node) =>
      [...node.geometry.index.array].map((i) => node.localToWorld(node.getVertexPosition(i, new three.Vector3())).toArray()));
  });
  mixer.stopAllAction();
}
writeFileSync(report, JSON.stringify(seen));
