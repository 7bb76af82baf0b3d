#!/usr/bin/env node
import { commands } from "./commands.js";
import { main } from "./main.js";
import { processTerminal } from "./terminal/terminal.js";

process.exitCode = await main(process.argv.slice(2), commands, processTerminal());
