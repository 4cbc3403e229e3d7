// Prints the blocks that other programs find in a file, as "X Y Z STATE": read_builds.mjs NODE_MODULES FILE
// A data pack is run as the game would run it.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";

const [modules, file] = process.argv.slice(2);
const require = createRequire(join(modules, "any.js"));
const blocks = new Map();

function place(x, y, z, name, properties) {
    const listed = Object.entries(properties).map(([key, value]) => `${key}=${value}`).sort().join(",");
    blocks.set(`${x} ${y} ${z}`, name.replace("minecraft:", "") + (listed ? `[${listed}]` : ""));
}

function runFunction(name) {
    const path = `data/${name.replace(":", "/function/")}.mcfunction`;
    const unzip = "import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile(sys.argv[1]).read(sys.argv[2]))";
    for (const line of execFileSync("python3", ["-c", unzip, file, path], { maxBuffer: 1 << 28 }).toString().split("\n")) {
        const call = line.match(/^(?:schedule |execute at \S+ run )?function (\S+)/);
        const set = line.match(/^(?:fill|setblock) ((?:~-?\d+ )+)([\w:]+)(?:\[([^\]]*)\])?/);
        if (call) {
            runFunction(call[1]);
        } else if (set) {
            const [x0, y0, z0, x1 = x0, y1 = y0, z1 = z0] = set[1].match(/-?\d+/g).map(Number);
            const properties = Object.fromEntries((set[3]?.split(",") ?? []).map((pair) => pair.split("=")));
            for (let x = x0; x <= x1; x++) {
                for (let y = y0; y <= y1; y++) {
                    for (let z = z0; z <= z1; z++) place(x, y, z, set[2], properties);
                }
            }
        }
    }
}

if (file.endsWith(".zip")) {
    runFunction(`${basename(file, ".zip")}:build`);
} else if (file.endsWith(".nbt")) {
    const { NbtFile, Structure } = require("deepslate");
    for (const { pos, state } of Structure.fromNbt(NbtFile.read(new Uint8Array(readFileSync(file))).root).getBlocks()) {
        place(...pos, state.getName().toString(), state.getProperties());
    }
} else {
    const schematic = await require("prismarine-schematic").Schematic.read(readFileSync(file));
    await schematic.forEach((block, { x, y, z }) => place(x, y, z, block.name, block.getProperties()));
}
console.log([...blocks].filter(([, state]) => state !== "air").map((entry) => entry.join(" ")).join("\n"));
