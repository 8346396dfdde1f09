// Jest cannot require() an ES module, as Node can, so it must transform node_modules too.
module.exports = {
  transform: { "\\.[jt]s$": "@swc/jest" },
  transformIgnorePatterns: [],
};
