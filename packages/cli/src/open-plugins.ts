import { register } from "node:module";
import { once } from "@tallyproof/core/internal";
import { loadPlugins, type Plugins } from "@tallyproof/validator/plugins";

// A plug-in's own copy of our packages comes first, and the command's stands in for it. Installed
// from git, they go by `tallyproof/NAME`.
const RESOLVE_HOOK = `
export async function resolve(specifier, context, next) {
  if (!/^@?tallyproof\\//.test(specifier)) return next(specifier, context);
  const name = specifier.replace("@", "");
  const fromCommand = { ...context, parentURL: ${JSON.stringify(import.meta.url)} };
  return next(specifier, context)
    .catch(() => next("@" + name, fromCommand))
    .catch(() => next(name, fromCommand));
}`;

const lendPackages = once(() => {
  register(`data:text/javascript,${encodeURIComponent(RESOLVE_HOOK)}`);
});

/** Loads plug-in files. They may import our packages where only the command is installed. */
export function openPlugins(paths: readonly string[] = []): Promise<Plugins> {
  if (paths.length > 0) lendPackages();
  return loadPlugins(paths);
}
