import { InputError } from "@tallyproof/core";

/** `<name>`, `<Name>`, `<a name>` or `<A name>`. */
export interface Slot {
  readonly name: string;
  readonly article: boolean;
  readonly capital: boolean;
}

/** `{a|b}`. */
export interface Choice {
  readonly options: readonly Template[];
}

/** A parsed template: literal text, slots and choices, in order. */
export type Template = readonly (string | Slot | Choice)[];

const TOKEN = /[{|}]|<[^<>]*>|[^{|}<]+|</g;
const SLOT = /^<([aA] )?([A-Za-z]\w*)>$/;

/** @throws {@link InputError} `INVALID_TEMPLATE` */
export function parseTemplate(source: string): Template {
  const whole: (string | Slot | Choice)[] = [];
  const open: { options: Template[]; outer: typeof whole }[] = [];
  let parts = whole;

  for (const token of source.match(TOKEN) ?? []) {
    const choice = open.at(-1);
    if (token === "{") {
      const options: Template[] = [];
      parts.push({ options });
      open.push({ options, outer: parts });
      options.push((parts = []));
    } else if (token === "|" && choice) {
      choice.options.push((parts = []));
    } else if (token === "}") {
      if (!choice) throw invalidTemplate(source, 'has a "}" too many. Pair its braces');
      open.pop();
      parts = choice.outer;
    } else {
      parts.push(token.startsWith("<") ? parseSlot(token, source) : token);
    }
  }
  if (open.length > 0) throw invalidTemplate(source, 'has a "{" too many. Pair its braces');
  return whole;
}

function parseSlot(token: string, source: string): Slot {
  const [, article, name] = SLOT.exec(token) ?? [];
  if (name === undefined) throw invalidTemplate(source, `has a stray ${token}. Write <name>`);
  return {
    name: name.charAt(0).toLowerCase() + name.slice(1),
    article: article !== undefined,
    capital: /^<[A-Z]/.test(token),
  };
}

export function invalidTemplate(source: string, problem: string): InputError {
  return new InputError("INVALID_TEMPLATE", `The wording ${JSON.stringify(source)} ${problem}.`);
}
