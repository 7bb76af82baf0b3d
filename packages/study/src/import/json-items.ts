import { InputError, MAX_INPUT_BYTES, parseJson } from "@tallyproof/core";

/** Finds where each object at the top of a JSON text begins and ends, a piece at a time. */
class Splitter {
  readonly #source: string;
  #item = "";
  #depth = 0;
  #inString = false;
  /** 1 if the last piece ended in a backslash, so that this one starts with the escaped character. */
  #skip = 0;
  /** What stands between the objects, with `{` for each. */
  #outline = "";

  constructor(source: string) {
    this.#source = source;
  }

  /** The text of each object that ends in `piece`. */
  *feed(piece: string): Generator<string> {
    const [inside, outside, between] = [/["\\]/g, /["{}]/g, /\S/g];
    let [start, at] = [0, this.#skip];
    for (;;) {
      const pattern = this.#inString ? inside : this.#depth > 0 ? outside : between;
      pattern.lastIndex = at;
      if (!pattern.test(piece)) break;
      at = pattern.lastIndex;
      const mark = piece.charAt(at - 1);
      if (this.#depth === 0) {
        this.#outline += mark;
        if (!"[{,]".includes(mark)) throw this.#notAList(piece.slice(at - 1, at + 19));
        if (mark === "{") [start, this.#depth] = [at - 1, 1];
      } else if (mark === "\\") at++;
      else if (mark === '"') this.#inString = !this.#inString;
      else if (mark === "{") this.#depth++;
      else if (--this.#depth === 0) {
        yield this.#item + piece.slice(start, at);
        this.#item = "";
      }
    }
    this.#skip = Math.max(0, at - piece.length);
    if (this.#depth > 0) this.#item += piece.slice(start);
    if (Math.max(this.#item.length, this.#outline.length) <= MAX_INPUT_BYTES) return;
    throw new InputError("TOO_LARGE", `One item of ${this.#source} is over the limit of 256 MiB.`);
  }

  end(): void {
    const outline = this.#outline.replaceAll(",{", "");
    if (outline === "") throw new InputError("EMPTY_INPUT", `${this.#source} is empty.`);
    if (this.#depth > 0 || /^\[\{?,?$/.test(outline)) {
      throw new InputError("CUT_OFF", `${this.#source} is cut off. Download or copy it again.`);
    }
    if (!/^(\[\{?\]|\{+)$/.test(outline))
      throw this.#notAList(outline.slice(-3).replaceAll("{", "{…}"));
  }

  #notAList(near: string): InputError {
    const message = `${this.#source} is not a JSON list of objects, near ${JSON.stringify(near)}. Pass the benchmark's own file.`;
    return new InputError("INVALID_JSON", message);
  }
}

/**
 * Reads a JSON list of objects, or JSON Lines, holding one item at a time. Each comes with what to
 * call it in an error.
 */
export async function* jsonItems(
  pieces: AsyncIterable<string>,
  source: string,
): AsyncGenerator<[item: unknown, name: string]> {
  const splitter = new Splitter(source);
  let count = 0;
  for await (const piece of pieces) {
    for (const text of splitter.feed(piece)) {
      const name = `${source}, item ${++count}`;
      yield [parseJson(text, name), name];
    }
  }
  splitter.end();
}
