// Node colours a number that is given to console.log by itself, if colour is forced.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
console.log("total", words.slice(1).reduce((a, b) => a + b));
