import * as z from "zod";

/** A faster schema, unless zod was told to make no code: `z.compile` would try all the same. */
export function compiled<Schema extends z.ZodType>(schema: Schema): Schema {
  return z.config().jitless ? schema : z.compile(schema);
}
