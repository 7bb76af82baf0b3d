import type { FileFormat } from "@tallyproof/core";
import * as z from "zod";

/** The name of a format's file in `schemas/`, such as `dataset.v1.json`. */
export function schemaFileName(file: { format: string; formatVersion: number }): string {
  return `${file.format.replace("tallyproof/", "")}.v${file.formatVersion}.json`;
}

/** The JSON Schema of a format, as the text of its file. */
export function jsonSchemaText(file: FileFormat<unknown>): string {
  const { $schema, ...body } = z.toJSONSchema(file.schema(), {
    // What a reader accepts: a field that has a default may be left out.
    io: "input",
    // Only `fields.json()` has no equivalent, and the empty schema is right for it.
    unrepresentable: "any",
  });
  return `${JSON.stringify({ $schema, title: file.format, ...body }, null, 2)}\n`;
}
