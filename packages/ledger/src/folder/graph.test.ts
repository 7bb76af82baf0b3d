import fc from "fast-check";
import { expect, test } from "vitest";
import { StoredGraph } from "./graph.js";
import { isSameGraph } from "./same-graph.js";

const written = (root, graph = new StoredGraph()) => Buffer.concat(graph.write(root));
const stored = (root) => new StoredGraph(written(root));
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

function family() {
  const people = new Map(many(100, (id) => [`${id}`, { id, friends: new Set(), pets: [] }]));
  for (const person of people.values()) person.friends.add(people.get(`${(person.id + 1) % 100}`));
  return { people, first: people.get("0"), odd: [undefined, Infinity, null, [], ["a", 1]] };
}

test("cycles, sharing, order and odd values come back as they were", () => {
  const root = new StoredGraph(written(family())).root();
  expect(isSameGraph(stored(family()), root)).toBe(true);
  expect([...root.people.get("99").friends][0]).toBe(root.first);
  expect(root.odd).toEqual([undefined, Infinity, null, [], ["a", 1]]);
  expect({ ...root.first }).toMatchObject({ id: 0, pets: [] });
});

test("any JSON comes back as it was, with a field called __proto__ too", () => {
  const hostile = JSON.parse('{"__proto__":{"polluted":1}}');
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const root = { value, hostile, again: hostile };
      expect(JSON.stringify(new StoredGraph(written(root)).root())).toBe(JSON.stringify(root));
    }),
  );
});

test("a line that nothing touches is never parsed, and is written again as it was", () => {
  const bytes = written(family());
  bytes.write("?", bytes.indexOf('"id":50'));
  const graph = new StoredGraph(bytes);
  const root = graph.root();
  const pet = { name: "Rex" };
  for (const id of ["3", "4"]) root.people.get(id).pets.push(pet);
  root.people.set("new", { id: 100, friends: new Set([root.people.get("70")]) });

  const { people } = new StoredGraph(written(root, graph)).root();
  expect(people.get("3").pets[0]).toBe(people.get("4").pets[0]);
  expect([...people.get("new").friends][0]).toBe(people.get("70"));
  for (let time = 0; time < 2; time++)
    expect(() => people.get("50").id).toThrow("checkpoint cannot be read");
});

test("frozen lists cost only their differences, across writes too", () => {
  const next = (list, turn) => Object.freeze(list.with(turn % 256, { key: `turn ${turn}` }));
  const expected = [Object.freeze(many(256, (uid) => ({ key: `${uid}`.repeat(30) })))];
  let bytes = written({ lists: expected });
  const oneList = bytes.length;
  for (let turn = 0; turn < 300; turn += 30) {
    const graph = new StoredGraph(bytes);
    const root = graph.root();
    for (const step of many(30, (more) => turn + more)) {
      for (const lists of [root.lists, expected]) lists.push(next(lists.at(-1), step));
    }
    bytes = written(root, graph);
  }
  expect(isSameGraph(new StoredGraph(bytes), { lists: expected })).toBe(true);
  expect(isSameGraph(stored({ lists: expected }), new StoredGraph(bytes).root())).toBe(true);
  expect(isSameGraph(new StoredGraph(bytes), { lists: expected.toReversed() })).toBe(false);
  expect(bytes.length).toBeLessThan(3 * oneList);
});

test.each([
  (root) => (root.people.get("42").id = 0),
  (root) => root.people.get("42").friends.clear(),
  (root) => (root.people.get("42").extra = true),
  (root) => (root.people.get("42").pets = new Set()),
  (root) => (root.people = new Map([...root.people].reverse())),
])("one change anywhere makes another graph: %#", (change) => {
  const changed = family();
  change(changed);
  expect([isSameGraph(stored(family()), changed), isSameGraph(stored(changed), family())]).toEqual([
    false,
    false,
  ]);
});
