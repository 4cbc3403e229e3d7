// Usage: node in_babylon.mjs NODE_MODULES FILE REPORT
// Loads a file with Babylon.js, and writes down what it sees. See imports.py.
import { readFileSync, writeFileSync } from "node:fs";
import { decodeTexture, texelAt, times, weights } from "./sampling.mjs";

const [modules, source, report] = process.argv.slice(2);
const babylon = await import(`${modules}/@babylonjs/core/index.js`);
await import(`${modules}/@babylonjs/loaders/glTF/index.js`);

const scene = new babylon.Scene(new babylon.NullEngine());
scene.useRightHandedSystem = true;
await babylon.AppendSceneAsync(new Uint8Array(readFileSync(source)), scene, { pluginExtension: ".glb" });
const drawn = scene.meshes.filter((mesh) => mesh.getTotalVertices() > 0);
const meshes = drawn.filter((mesh) => !mesh.metadata?.gltf?.extras?.collider);

function colourOf(mesh, indices) {
  const texture = mesh.material.albedoTexture;
  if (!texture) {
    const colours = mesh.getVerticesData("color");
    const light = babylon.Color3.FromArray(colours, (indices[0] * colours.length) / mesh.getTotalVertices());
    return light.toGammaSpace(true).asArray().map((value) => 255 * value);
  }
  const uvs = mesh.getVerticesData("uv");
  const uv = [0, 1].map((axis) => indices.reduce((sum, index, i) => sum + uvs[2 * index + axis] * weights[i], 0));
  const exact = texture.samplingMode === babylon.Texture.NEAREST_NEAREST;
  return exact ? texelAt(decodeTexture(Buffer.from(texture._buffer)), ...uv) : [-99, -99, -99];
}

function trianglesOf(mesh, withColours) {
  scene.transformNodes.forEach((node) => node.computeWorldMatrix(true));
  mesh.skeleton?.prepare(true);
  const toWorld = mesh.computeWorldMatrix(true);
  const positions = mesh.getPositionData(true);
  const all = mesh.getIndices();
  return Array.from({ length: all.length / 3 }, (_, triangle) => {
    const indices = [...all.slice(3 * triangle, 3 * triangle + 3)];
    const corners = indices.map((i) => babylon.Vector3.TransformCoordinates(babylon.Vector3.FromArray(positions, 3 * i), toWorld).asArray());
    return { corners, mirrored: toWorld.determinant() < 0, colour: withColours && colourOf(mesh, indices) };
  });
}

const seen = { meshes: meshes.map((mesh) => mesh.name), colliders: drawn.length - meshes.length, poses: {}, weights };
seen.triangles = meshes.flatMap((mesh) => trianglesOf(mesh, true));
for (const clip of scene.animationGroups) {
  scene.animationGroups.forEach((other) => other.stop());
  clip.start();
  seen.poses[clip.name] = times.map((seconds) => {
    clip.goToFrame(60 * seconds);
    return meshes.flatMap((mesh) => trianglesOf(mesh, false).flatMap(({ corners }) => corners));
  });
}
writeFileSync(report, JSON.stringify(seen));
process.exit(0);
