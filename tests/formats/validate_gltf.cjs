// Usage: node validate_gltf.cjs PACKAGE FILE...
// Fails if the Khronos validator, in the folder PACKAGE, has an error or a warning for any file.
const { readFileSync } = require("node:fs");

const [validator, ...files] = process.argv.slice(2);
(async () => {
  for (const file of files) {
    const { issues } = await require(validator).validateBytes(new Uint8Array(readFileSync(file)));
    // Files have no unused material either, which it mentions only in passing.
    const found = issues.messages.filter(
      ({ severity, code, pointer }) => severity <= 1 || (code === "UNUSED_OBJECT" && pointer.startsWith("/materials")),
    );
    if (found.length > 0) {
      console.log(file, found.slice(0, 3));
      process.exitCode = 1;
    }
  }
})();
