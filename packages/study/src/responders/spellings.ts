const UNITS = (
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen " +
  "fifteen sixteen seventeen eighteen nineteen"
).split(" ");
const TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );

/** `three hundred and twenty-five`, for a whole number below a million. */
function inWords(whole: number): string {
  const compound = (size: number, name: string): string => {
    const rest = whole % size;
    const head = `${inWords(Math.floor(whole / size))} ${name}`;
    return rest === 0 ? head : `${head}${rest < 100 ? " and" : ""} ${inWords(rest)}`;
  };
  if (whole >= 1000) return compound(1000, "thousand");
  if (whole >= 100) return compound(100, "hundred");
  if (whole < 20) return UNITS[whole] ?? "";
  const tens = TENS[Math.floor(whole / 10)] ?? "";
  return whole % 10 === 0 ? tens : `${tens}-${inWords(whole % 10)}`;
}

function numberSpellings(figure: string): string[] {
  const digits = figure.replaceAll(",", "");
  return /^\d{1,6}$/.test(digits) ? [digits, inWords(Number(digits))] : [];
}

function moneySpellings(amount: string): string[] {
  const [, figure] = /^\$([\d,]+)$/.exec(amount) ?? [];
  if (figure === undefined) return [];
  const named = numberSpellings(figure).map((spelling) => `${spelling} dollars`);
  return [`$${figure}.00`, `USD ${figure}`, `US$${figure}`, ...named];
}

function durationSpellings(duration: string): string[] {
  const [, count, unit = ""] = /^(\d+) ([a-z]+)$/.exec(duration) ?? [];
  if (count === undefined) return [];
  const spellings = numberSpellings(count).map((spelling) => `${spelling} ${unit}`);
  const [weeks, days] = [Math.floor(Number(count) / 7), Number(count) % 7];
  const inWeeks = unit === "days" && weeks > 1 && days > 1;
  return inWeeks ? [...spellings, `${weeks} weeks and ${days} days`] : spellings;
}

function ordinal(day: number): string {
  const teen = day > 10 && day < 14;
  return `${day}${(teen ? undefined : ["th", "st", "nd", "rd"][day % 10]) ?? "th"}`;
}

function daySpellings(day: number, month: string): string[] {
  return [
    `${day} ${month}`,
    `${month} ${day}`,
    `${month} ${ordinal(day)}`,
    `the ${ordinal(day)} of ${month}`,
    `${month.slice(0, 3)} ${day}`,
  ];
}

function dateSpellings(date: string): string[] {
  const [, year, monthNumber, dayNumber] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(date) ?? [];
  if (year !== undefined) {
    const spellings = daySpellings(Number(dayNumber), MONTHS[Number(monthNumber) - 1] ?? "");
    return spellings.map((day) => `${day}${/^[A-Z]/.test(day) ? "," : ""} ${year}`);
  }
  const [, day, month = ""] = /^(\d+) ([A-Za-z]+)$/.exec(date) ?? [];
  return day === undefined ? [] : daySpellings(Number(day), month);
}

/** The ways to write a value of an answer kind, the key's own first. */
export function spellingsOf(kind: string, value: string): string[] {
  switch (kind) {
    case "number":
      return [value, ...numberSpellings(value)];
    case "money":
      return [value, ...moneySpellings(value)];
    case "duration":
      return [value, ...durationSpellings(value)];
    case "date":
      return [value, ...dateSpellings(value)];
    default:
      return [value, value.toLowerCase(), value.charAt(0).toUpperCase() + value.slice(1)];
  }
}
