export { loadPlugins, type Plugin, type Plugins, type RulesetFork, rulesAtHand } from "./load.js";
