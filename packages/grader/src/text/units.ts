import { wordSet } from "./word-list.js";

/** A unit, and its size in the first unit of its dimension. Each currency is its own dimension. */
export interface Unit {
  readonly name: string;
  readonly type: "money" | "duration" | "measure";
  readonly dimension: string;
  readonly size: number;
}

const DAYS_IN_YEAR = 365.25;

type Row = readonly [name: string, size: number, spellings: string];

const DURATIONS: readonly Row[] = [
  ["day", 1, "day days d night nights"],
  ["second", 1 / 86_400, "second seconds sec secs"],
  ["minute", 1 / 1440, "minute minutes min mins"],
  ["hour", 1 / 24, "hour hours hr hrs h"],
  ["week", 7, "week weeks wk wks w"],
  ["fortnight", 14, "fortnight fortnights"],
  ["month", DAYS_IN_YEAR / 12, "month months mo mos mth mths"],
  ["year", DAYS_IN_YEAR, "year years yr yrs y"],
  ["decade", DAYS_IN_YEAR * 10, "decade decades"],
];

const MEASURES: Readonly<Record<string, readonly Row[]>> = {
  length: [
    ["m", 1, "m metre metres meter meters"],
    ["km", 1000, "km kms kilometre kilometres kilometer kilometers"],
    ["cm", 0.01, "cm centimetre centimetres centimeter centimeters"],
    ["mm", 0.001, "mm millimetre millimetres millimeter millimeters"],
    ["mile", 1609.344, "mi mile miles"],
    ["foot", 0.3048, "ft foot feet"],
    ["inch", 0.0254, "inch inches"],
  ],
  mass: [
    ["g", 1, "g gram grams"],
    ["kg", 1000, "kg kgs kilo kilos kilogram kilograms"],
    ["mg", 0.001, "mg milligram milligrams"],
    ["lb", 453.59237, "lb lbs"],
    ["oz", 28.349523125, "oz ounce ounces"],
  ],
  volume: [
    ["l", 1, "l litre litres liter liters"],
    ["ml", 0.001, "ml millilitre millilitres milliliter milliliters"],
  ],
  percent: [["percent", 1, "percent pct"]],
  degrees: [["degree", 1, "degree degrees"]],
};

const CURRENCIES: Readonly<Record<string, string>> = {
  dollar: "$ usd dollar dollars buck bucks cad aud",
  euro: "€ eur euro euros",
  pound: "£ gbp pound pounds quid",
  yen: "¥ jpy yen",
  rupee: "₹ inr rupee rupees",
  franc: "chf franc francs",
  krona: "kr sek nok dkk krona kronor krone kroner",
  peso: "mxn peso pesos",
  zloty: "pln zloty zl",
};

/** The hundredth of whichever currency is meant. */
export const CENT: Unit = { name: "cent", type: "money", dimension: "", size: 0.01 };

const UNITS = /* @__PURE__ */ units();

function units(): ReadonlyMap<string, Unit> {
  const all = new Map<string, Unit>();
  const add = (spellings: string, unit: Unit): void => {
    for (const spelling of wordSet(spellings)) all.set(spelling, unit);
  };
  for (const [name, size, spellings] of DURATIONS) {
    add(spellings, { name, type: "duration", dimension: "time", size });
  }
  for (const [dimension, rows] of Object.entries(MEASURES)) {
    for (const [name, size, spellings] of rows) {
      add(spellings, { name, type: "measure", dimension, size });
    }
  }
  for (const [name, spellings] of Object.entries(CURRENCIES)) {
    add(spellings, { name, type: "money", dimension: name, size: 1 });
  }
  add("¢ cent cents pence", CENT);
  return all;
}

export function unitOf(word: string): Unit | undefined {
  return UNITS.get(word);
}

/** Every spelling of every unit. */
export function unitWords(): string[] {
  return [...UNITS.keys()];
}
