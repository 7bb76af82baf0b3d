// Dolos compiles its parsers for minutes, so it is no dependency. Whoever wants it installs it.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** The part of `@dodona/dolos-lib` 3.5 that is used here. */
interface DolosLibrary {
  readonly File: new (path: string, content: string) => unknown;
  readonly Options: new () => { readonly kgramLength: number; readonly kgramsInWindow: number };
  readonly LanguagePicker: new () => {
    findLanguage(name: string): Promise<{
      createTokenizer(): Promise<{ tokenizeFile(file: unknown): unknown }>;
    }>;
  };
  readonly FingerprintIndex: new (
    kgramLength: number,
    kgramsInWindow: number,
  ) => { addFiles(files: unknown[]): unknown; allPairs(): { readonly similarity: number }[] };
}

/** Dolos at its default settings, for JavaScript. */
export interface Dolos {
  scoreAllPairs(texts: readonly string[]): number[];
}

/** @param folder Where `npm install @dodona/dolos-lib` was run. */
export async function loadDolos(folder: string): Promise<Dolos> {
  const entry = pathToFileURL(join(folder, "node_modules/@dodona/dolos-lib/dist/index.js"));
  const library = (await import(entry.href)) as DolosLibrary;
  const language = await new library.LanguagePicker().findLanguage("javascript");
  const tokenizer = await language.createTokenizer();
  const { kgramLength, kgramsInWindow } = new library.Options();
  return {
    scoreAllPairs(texts) {
      const index = new library.FingerprintIndex(kgramLength, kgramsInWindow);
      const files = texts.map((text, place) => new library.File(`${place}.js`, text));
      index.addFiles(files.map((file) => tokenizer.tokenizeFile(file)));
      return index.allPairs().map(({ similarity }) => similarity);
    },
  };
}
