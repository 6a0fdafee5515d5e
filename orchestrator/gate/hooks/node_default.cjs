// Naming a reporter turns off Node's default one, so the gate names that too.
const { spec, tap } = require("node:test/reporters");

module.exports = parseInt(process.versions.node) < 23 ? tap : spec;
