// For hot functions that must bring no schema library with them.
import { isRecord } from "../json.js";
import { isKind, type Kind, wrongArgument } from "./arguments.js";

/** A kind of value, a list of one shape, or an object's members. `name?` may be absent or null. */
export type Shape = Kind | readonly [Shape] | { readonly [member: string]: Shape };

class Misfit extends Error {
  readonly path: string[] = [];

  constructor(
    readonly value: unknown,
    readonly wanted: Kind,
  ) {
    super();
  }
}

function fitAt(step: string | number, value: unknown, shape: Shape): unknown {
  try {
    return fit(value, shape);
  } catch (error) {
    if (error instanceof Misfit)
      error.path.unshift(typeof step === "number" ? `[${step}]` : `.${step}`);
    throw error;
  }
}

function fitList(list: unknown, shape: Shape): unknown {
  if (!Array.isArray(list)) throw new Misfit(list, "a list");
  let result: unknown[] = list;
  for (let index = 0; index < list.length; index++) {
    const item = fitAt(index, list[index], shape);
    if (item !== list[index]) result = result.with(index, item);
  }
  return result;
}

type Member = readonly [name: string, isOptional: boolean, shape: Shape];

const membersByShape = /* @__PURE__ */ new WeakMap<object, readonly Member[]>();

function membersOf(shapes: Readonly<Record<string, Shape>>): readonly Member[] {
  let members = membersByShape.get(shapes);
  if (members) return members;
  members = Object.entries(shapes).map(([key, shape]) => [
    key.replace("?", ""),
    key.endsWith("?"),
    shape,
  ]);
  membersByShape.set(shapes, members);
  return members;
}

function fitMembers(object: unknown, shapes: Readonly<Record<string, Shape>>): unknown {
  if (!isRecord(object)) throw new Misfit(object, "an object");
  let result = object;
  for (const [name, isOptional, shape] of membersOf(shapes)) {
    const given = object[name];
    const member = isOptional && (given ?? null) === null ? undefined : fitAt(name, given, shape);
    if (!Object.is(member, given)) result = { ...result, [name]: member };
  }
  return result;
}

function fit(value: unknown, shape: Shape): unknown {
  if (typeof shape !== "string") {
    return 0 in shape ? fitList(value, shape[0]) : fitMembers(value, shape);
  }
  if (isKind(value, shape)) return value;
  throw new Misfit(value, shape);
}

/**
 * Returns `value` if it has that shape, with null read as absent. Other members pass unchecked, and
 * only what holds a null is copied.
 */
export function checkShape<Value>(name: string, value: Value, shape: Shape): Value {
  try {
    return fit(value, shape) as Value;
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    throw wrongArgument(name + error.path.join(""), error.value, error.wanted);
  }
}
