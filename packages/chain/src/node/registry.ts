import type { PortableRegistry } from "@dedot/codecs";
import type { Runtime } from "./runtime.js";

/** Apart from `Runtime`, since the library's declarations do not compile in a user's project. */
export function registryOf({ registry }: Runtime): PortableRegistry {
  return registry as PortableRegistry;
}
