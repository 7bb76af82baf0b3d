import type { ScoreSources } from "@tallyproof/ledger";
import { folderShelf, objectsOn, openLedgerFolder } from "@tallyproof/validator";
import { loadRules } from "../project/challenges.js";

/** Where to find all that checking a score needs. It is plain data, for other threads. */
export interface AuditPlaces {
  readonly location: string;
  readonly private?: string;
  readonly plugin?: readonly string[];
}

/** Opens the folders and loads the plug-ins that the user named. */
export async function openScoreSources(places: AuditPlaces): Promise<ScoreSources> {
  const { readObject } = await openLedgerFolder(places.location);
  const readPrivate =
    places.private === undefined ? undefined : objectsOn(folderShelf(places.private));
  return { ...(await loadRules(places.plugin)), readObject, readPrivate };
}
