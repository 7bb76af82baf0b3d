import { Command } from "@commander-js/extra-typings";
import type { CliCommand } from "../command.js";
import {
  abandonCommand,
  banCommand,
  policyCommand,
  reinstateCommand,
  rejectCommand,
  releaseCommand,
  unbanCommand,
  voidCommand,
} from "../ledger-commands/amend.js";
import { admitCommand, importCommand } from "../ledger-commands/keep.js";
import { revealCommand } from "../ledger-commands/reveal.js";
import { showCommand } from "../ledger-commands/show.js";
import { keyCommand, signCommand } from "../ledger-commands/sign.js";

const subcommands = [
  showCommand,
  keyCommand,
  signCommand,
  admitCommand,
  importCommand,
  policyCommand,
  revealCommand,
  voidCommand,
  reinstateCommand,
  releaseCommand,
  rejectCommand,
  banCommand,
  unbanCommand,
  abandonCommand,
];

export const ledgerCommand: CliCommand = (context) => {
  const ledger = new Command("ledger").description("show, exchange and amend a ledger's records");
  for (const subcommand of subcommands) ledger.addCommand(subcommand(context));
  return ledger;
};
