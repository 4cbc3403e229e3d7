// Usage: node play_in_three.mjs PACKAGE PLAN
// Plays files with three.js, from the folder PACKAGE. Every part in them is a box. PLAN is a JSON list of
// {file, tolerance, clips: [{index, length, moments: [{time, corners, volume}]}]}, where `corners` are those of the
// boxes that show. A clip without an index is the rest pose. Prints what differs, and then fails.
import { readFileSync } from "node:fs";

const [folder, plan] = process.argv.slice(2);
const three = await import(`${folder}/build/three.module.js`);
const { GLTFLoader } = await import(`${folder}/examples/jsm/loaders/GLTFLoader.js`);
globalThis.self = globalThis;
globalThis.createImageBitmap = async () => ({ width: 1, height: 1 });

// The triangles that are large enough to see, counter-clockwise in the world.
function trianglesIn(scene, tolerance) {
  const triangles = [];
  scene.updateMatrixWorld(true);
  scene.traverseVisible((node) => {
    if (!node.isMesh || node.userData.collider || /_LOD[1-9]/.test(node.name)) {
      return;
    }
    const { index, attributes } = node.geometry;
    const points = Array.from({ length: attributes.position.count }, (_, i) =>
      node.getVertexPosition(i, new three.Vector3()).applyMatrix4(node.matrixWorld),
    );
    for (let first = 0; first < index.count; first += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => points[index.getX(first + corner)]);
      if (a.distanceTo(b) + a.distanceTo(c) > tolerance) {
        triangles.push(node.matrixWorld.determinant() < 0 ? [a, c, b] : [a, b, c]);
      }
    }
  });
  return triangles;
}

function problemAt(scene, { corners, volume }, tolerance) {
  const triangles = trianglesIn(scene, tolerance);
  const wanted = corners.map((corner) => new three.Vector3(...corner));
  if (triangles.length / 12 !== wanted.length / 8) {
    return `${triangles.length / 12} boxes show, not ${wanted.length / 8}`;
  }
  const found = triangles.flat();
  const stray = (points, others) => points.find((point) => !others.some((other) => point.distanceTo(other) < tolerance));
  const odd = stray(wanted, found) ?? stray(found, wanted);
  if (odd) {
    return `there is no match for the corner ${odd.toArray()}`;
  }
  const enclosed = triangles.reduce((sum, [a, b, c]) => sum + a.dot(b.clone().cross(c)) / 6, 0);
  return Math.abs(enclosed - volume) > 0.005 * volume ? `the volume is ${enclosed}, not ${volume}` : undefined;
}

function problemOf({ scene, animations }, { index, length, moments }, tolerance) {
  const clip = animations[index];
  if (index !== undefined && clip?.duration !== Math.fround(length)) {
    return `it lasts ${clip?.duration} s, not ${length}`;
  }
  // No mixer is ever stopped, so whatever a clip does not set stays as the one before left it.
  const mixer = new three.AnimationMixer(scene);
  const action = clip ? mixer.clipAction(clip).play() : {};
  for (const moment of moments) {
    action.time = moment.time;
    mixer.update(0);
    const problem = problemAt(scene, moment, tolerance);
    if (problem) {
      return `at ${moment.time} s ${problem}`;
    }
  }
  return undefined;
}

for (const { file, tolerance, clips } of JSON.parse(readFileSync(plan, "utf8"))) {
  const model = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
  for (const clip of clips) {
    const problem = problemOf(model, clip, tolerance);
    if (problem) {
      console.log(`${file}, clip ${clip.index}: ${problem}`);
      process.exitCode = 1;
    }
  }
}
