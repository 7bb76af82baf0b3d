import { stem } from "./stem.js";
import { wordMap, wordSet } from "./word-list.js";

/** The parts that a word can play, as bits. */
export const Role = {
  /** Carries no content of its own, so it is never an answer. */
  filler: 1,
  auxiliary: 2,
  copula: 4,
  subject: 8,
  determiner: 16,
  preposition: 32,
  /** Begins a clause. */
  connective: 64,
  contrast: 128,
  interrogative: 256,
  /** Speaks of the conversation and not of the world: mentioned, records. */
  reporting: 512,
  /** Somebody in the user's life. */
  person: 1024,
  past: 2048,
  /** Stands for something said earlier. */
  pronoun: 4096,
  denial: 8192,
} as const;

const FILLER_ROLES: readonly (readonly [roles: number, words: string])[] = [
  [Role.auxiliary | Role.copula, "is are am be been being remains remain"],
  [Role.auxiliary | Role.copula | Role.past, "was were"],
  [Role.auxiliary, "do does have has will would can could shall should may might must"],
  [Role.auxiliary | Role.past, "did had"],
  [Role.subject, "i you we he she they there"],
  [Role.subject | Role.pronoun, "it"],
  [Role.determiner | Role.pronoun, "that this those these"],
  [Role.pronoun, "them"],
  [Role.determiner, "a an the my your his her their our its some any each every both another"],
  [
    Role.preposition,
    `in on at to of for from with by about into onto as over under up down out off than per via
     around between during after before until till through across like within near`,
  ],
  [Role.connective | Role.contrast, "but however whereas though although while"],
  [Role.connective, "because if unless whether therefore"],
  [Role.connective | Role.interrogative | Role.pronoun, "which"],
  [Role.denial, "not no never none neither nothing nowhere hardly"],
  [Role.preposition | Role.denial, "without"],
  [Role.interrogative, "what who whom whose when where why how"],
  [
    Role.reporting,
    `say says said saying tell tells told telling mention mentions mentioned mentioning stated
     noted shared recall remember according based record records recorded notes memory memories
     conversation conversations chat chats history information info know answer question asked
     shows show indicate indicates discussed wrote explained`,
  ],
  [
    0,
    `and or nor so yet since then either s me him us yours mine yourself
     here also too just only still already again ever even very really quite much many more most
     all other else such same own now currently today actually indeed definitely certainly
     probably maybe perhaps possibly likely apparently usually always often simply exactly
     approximately roughly nearly almost yes yeah yep nope sure ok okay well oh hi hello sorry
     please thanks unfortunately afraid course right correct think believe guess seems seem
     called named name instead rather plus equals anything something anymore longer far
     previously formerly originally initially earlier later first next last finally having let`,
  ],
];

/** Words for one relation, under the one that stands for them all. */
const PEOPLE = /* @__PURE__ */ wordMap({
  mother: "mother mum mom mama",
  father: "father dad papa",
  parent: "parent parents",
  sister: "sister sisters",
  brother: "brother brothers",
  sibling: "sibling siblings",
  daughter: "daughter daughters",
  son: "son sons",
  child: "child children kid kids",
  partner: "partner wife husband spouse girlfriend boyfriend fiance fiancee",
  grandmother: "grandmother grandma granny gran",
  grandfather: "grandfather grandpa grandad granddad",
  aunt: "aunt auntie",
  uncle: "uncle",
  cousin: "cousin cousins",
  niece: "niece",
  nephew: "nephew",
  friend: "friend friends",
  neighbour: "neighbour neighbours",
  colleague: "colleague colleagues coworker coworkers teammate",
  flatmate: "flatmate roommate housemate",
  manager: "manager boss supervisor",
  someone: "someone somebody",
});

/** Abbreviations and regional spellings, under the form that they are read as. */
const SPELLINGS = /* @__PURE__ */ wordMap({
  doctor: "dr",
  professor: "prof",
  street: "st saint",
  road: "rd",
  avenue: "ave",
  boulevard: "blvd",
  mount: "mt",
  apartment: "apt",
  monday: "mon mondays",
  tuesday: "tue tues tuesdays",
  wednesday: "wed weds wednesdays",
  thursday: "thu thur thurs thursdays",
  friday: "fri fridays",
  saturday: "saturdays",
  sunday: "sundays",
  february: "feb",
  april: "apr",
  july: "jul",
  august: "aug",
  september: "sep sept",
  october: "oct",
  november: "nov",
  december: "dec",
  grey: "gray",
  colour: "color",
  favourite: "favorite",
  flavour: "flavor",
  harbour: "harbor",
  neighbour: "neighbor",
  neighbours: "neighbors",
  centre: "center",
  theatre: "theater",
  jewellery: "jewelry",
  yoghurt: "yogurt",
  doughnut: "donut",
  doughnuts: "donuts",
  whisky: "whiskey",
  chilli: "chili",
  aluminium: "aluminum",
  cancelled: "canceled",
  approximately: "approx",
});

/** What the reader knows of a word. */
export interface Entry {
  readonly word: string;
  readonly stem: string;
  readonly roles: number;
}

/** Entries by folded word. */
export type Lexicon = ReadonlyMap<string, Entry>;

const ENTRIES = /* @__PURE__ */ entries();

function entries(): Lexicon {
  const all = new Map<string, Entry>();
  for (const [roles, words] of FILLER_ROLES) {
    for (const word of wordSet(words)) {
      all.set(word, { word, stem: stem(word), roles: roles | Role.filler });
    }
  }
  for (const word of ["unable", "failed"])
    all.set(word, { word, stem: stem(word), roles: Role.denial });
  for (const word of PEOPLE.keys()) all.set(word, { word, stem: stem(word), roles: Role.person });
  for (const [variant, word] of SPELLINGS) {
    all.set(variant, all.get(word) ?? { word, stem: stem(word), roles: 0 });
  }
  return all;
}

/** The standard spelling, the stem and the roles of a folded word. */
export function lookUp(word: string, added?: Lexicon): Entry {
  return (
    (added?.size ? added.get(word) : undefined) ??
    ENTRIES.get(word) ?? { word, stem: stem(word), roles: 0 }
  );
}

/** The relation that a word names, the same for "mum" and "mother". */
export function relationOf(word: string): string | undefined {
  return PEOPLE.get(word);
}
