// Usage: node validate_gltf.cjs PACKAGE FILE...
// Fails if the Khronos validator, in the folder PACKAGE, has an error or a warning for any file.
const { readFileSync } = require("node:fs");

const [validator, ...files] = process.argv.slice(2);
for (const file of files) {
  require(validator)
    .validateBytes(new Uint8Array(readFileSync(file)))
    .then(({ issues }) => {
      if (issues.numErrors + issues.numWarnings > 0) {
        console.log(file, issues.messages);
        process.exitCode = 1;
      }
    });
}
