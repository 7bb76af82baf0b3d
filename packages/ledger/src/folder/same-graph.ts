import { membersOf, tagOf } from "./graph.js";

/** Whether two graphs, which may have cycles, say the same. An undefined field counts as absent. */
export function isSameGraph(first: unknown, second: unknown): boolean {
  // Objects that are taken to be equal form a group, so that no pair is compared twice.
  const joinedTo = new Map<object, object>();
  function groupOf(node: object): object {
    let group = node;
    for (let next = joinedTo.get(group); next; next = joinedTo.get(group)) group = next;
    if (group !== node) joinedTo.set(node, group);
    return group;
  }

  const pairs: [unknown, unknown][] = [[first, second]];
  for (let pair = pairs.pop(); pair; pair = pairs.pop()) {
    const [a, b] = pair;
    if (a === b) continue;
    if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
    if (groupOf(a) === groupOf(b)) continue;
    joinedTo.set(groupOf(b), groupOf(a));
    if (tagOf(a) !== tagOf(b)) return false;
    if (tagOf(a)) {
      const [ours, theirs] = [membersOf(a), membersOf(b)];
      if (ours.length !== theirs.length) return false;
      ours.forEach((member, at) => pairs.push([member, theirs[at]]));
    } else {
      const keys = Object.keys({ ...a, ...b });
      for (const key of keys) pairs.push([Reflect.get(a, key), Reflect.get(b, key)]);
    }
  }
  return true;
}
