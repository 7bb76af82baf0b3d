import { InputError } from "@tallyproof/core";

/** Parameters by name, as yet unchecked. */
export type Settings = Readonly<Record<string, unknown>>;

/** A parser for a repeatable `NAME=VALUE` flag. A value is read as JSON, or else as a word. */
export function settingOption(flag: string): (text: string, earlier?: Settings) => Settings {
  return (text, earlier) => {
    const [, name, value] = /^\s*(\w+)\s*=(.+)$/s.exec(text) ?? [];
    if (name === undefined || value === undefined) {
      const problem = `${flag} is ${JSON.stringify(text)}`;
      throw new InputError("INVALID_FIELD", `${problem}. Pass NAME=VALUE, with no space between.`);
    }
    return { ...earlier, [name]: jsonOrWord(value) };
  };
}

function jsonOrWord(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // Amounts of rao can have more digits than a number keeps.
    return typeof value === "number" && value > Number.MAX_SAFE_INTEGER ? text.trim() : value;
  } catch {
    return text.trim();
  }
}
