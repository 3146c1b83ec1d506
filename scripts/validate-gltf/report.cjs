// Prints the validator's findings for each file, and fails if one has an error or a warning.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

const WARNING = 1; // Severities run from 0 for an error to 3 for a hint.

async function main(files) {
  for (const file of files) {
    const { issues, info } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
    const counts = `${issues.numErrors} errors, ${issues.numWarnings} warnings`;
    console.log(`${path.basename(file)}: ${counts}, ${info?.totalTriangleCount} triangles`);
    for (const { code, pointer, message } of issues.messages.filter((issue) => issue.severity <= WARNING)) {
      console.log(`  ${code} at ${pointer}: ${message}`);
    }
    if (issues.numErrors + issues.numWarnings > 0) process.exitCode = 1;
  }
}

main(process.argv.slice(2));
