import "./src/main.js";
