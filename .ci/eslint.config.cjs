// For `.ci/eslint`. The files are plain scripts that a page joins into one.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [js.configs.recommended, { languageOptions: { sourceType: "script", globals: globals.browser } }];
