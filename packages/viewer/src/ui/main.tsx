import "../no-eval.js";
import { render } from "preact";
import { DATA_ELEMENT } from "../embedded.js";
import { App } from "./app.js";

const root = document.getElementById("app");
const embedded = document.getElementById(DATA_ELEMENT)?.textContent ?? undefined;
if (root) render(<App embedded={embedded} />, root);
