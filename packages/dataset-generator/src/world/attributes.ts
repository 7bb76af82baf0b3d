import { words } from "../engine/english.js";
import { CARS, CITIES, DOGS, GAMES, INSTRUMENTS, LANGUAGES, SPORTS, SURNAMES } from "./values.js";

/** Something of which a person has one at a time, such as a city or a dentist. */
export interface Attribute {
  /** The subject that its conversations are filed under. */
  readonly topic: string;
  /** As in "which dentist". */
  readonly noun: string;
  /** Ways to say that someone has it, with `<s>`, `<es>` or `<have>` to agree. Two per version. */
  readonly predicates: readonly string[];
  /** How a value is spoken of, such as `Dr <value>`. Default: bare. */
  readonly spoken?: string;
  /** Absent when the values are coined names. */
  readonly values?: readonly string[];
}

function attribute(
  topic: string,
  noun: string,
  predicates: string,
  rest: Pick<Attribute, "spoken" | "values"> = {},
): Attribute {
  return { topic, noun, predicates: words(predicates), ...rest };
}

export const ATTRIBUTES: readonly Attribute[] = [
  attribute(
    "Where people live",
    "city",
    "live<s> in <it>, <have> a home in <it>, call<s> <it> home, reside<s> in <it>",
    { values: CITIES },
  ),
  attribute(
    "Jobs",
    "company",
    "work<s> for <it>, <have> a job at <it>, draw<s> a salary from <it>, earn<s> a living at <it>",
    { spoken: "<value> {Labs|Logistics|Systems|Analytics|Engineering}" },
  ),
  attribute(
    "Cars",
    "make of car",
    "drive<s> <it>, own<s> <it>, get<s> around in <it>, keep<s> <it> in the garage",
    { spoken: "<a value>", values: CARS },
  ),
  attribute(
    "Dentists",
    "dentist",
    `see<s> <it> for dental check-ups, go<es> to <it> for dental work, get<s> teeth checked by <it>,
     see<s> <it> about teeth`,
    { spoken: "Dr <value>", values: SURNAMES },
  ),
  attribute(
    "Banking",
    "bank",
    `keep<s> savings with <it>, <have> an account at <it>, put<s> spare money into <it>,
     do<es> the everyday banking with <it>`,
    { spoken: "<value> {Savings|Mutual|Trust}" },
  ),
  attribute(
    "Making music",
    "instrument",
    "play<s> <it>, practise<s> <it>, make<s> music on <it>, rehearse<s> on <it>",
    { spoken: "the <value>", values: INSTRUMENTS },
  ),
  attribute(
    "Languages",
    "language",
    `take<s> evening classes in <it>, <have> a tutor for <it>, work<s> through a course in <it>,
     get<s> weekly lessons in <it>`,
    { values: LANGUAGES },
  ),
  attribute(
    "Gyms",
    "gym",
    "work<s> out at <it>, train<s> at <it>, keep<s> fit at <it>, exercise<s> at <it>",
    { spoken: "<value> {Fitness|Athletic|Gym}" },
  ),
  attribute(
    "Phone plans",
    "mobile network",
    `<have> a phone contract with <it>, get<s> phone service from <it>, pay<s> <it> for calls and data,
     use<s> a SIM from <it>`,
    { spoken: "<value> {Mobile|Telecom|Wireless}" },
  ),
  attribute(
    "Dogs",
    "breed of dog",
    "<have> <it> as a pet, own<s> <it>, look<s> after <it>, keep<s> <it> at home",
    { spoken: "<a value>", values: DOGS },
  ),
  attribute(
    "Football",
    "football club",
    "support<s> <it>, cheer<s> for <it>, root<s> for <it>, follow<s> <it> on match days",
    { spoken: "<value> {Rovers|United|Wanderers|Albion}" },
  ),
  attribute(
    "Volunteering",
    "charity",
    `volunteer<s> for <it>, help<s> out at <it>, give<s> spare time to <it>,
     do<es> unpaid shifts for <it>`,
    { spoken: "the <value> {Foundation|Fund|Mission}" },
  ),
  attribute(
    "Insurance",
    "insurer",
    `<have> home insurance with <it>, insure<s> the house with <it>, pay<s> premiums to <it>,
     hold<s> a policy with <it>`,
    { spoken: "<value> {Assurance|Insurance|General}" },
  ),
  attribute(
    "Groceries",
    "supermarket",
    `buy<s> groceries at <it>, do<es> the weekly shop at <it>, stock<s> up on food at <it>,
     get<s> groceries from <it>`,
    { spoken: "<value> {Market|Foods|Stores}" },
  ),
  attribute(
    "Haircuts",
    "salon",
    `get<s> haircuts at <it>, go<es> to <it> for haircuts, book<s> trims at <it>,
     see<s> a stylist at <it>`,
    { spoken: "<value> {Hair|Studio|Salon}" },
  ),
  attribute(
    "Sport",
    "sport",
    `play<s> <it> in a league, compete<s> in <it>, <have> regular fixtures in <it>,
     turn<s> out for a local side in <it>`,
    { values: SPORTS },
  ),
  attribute(
    "Newspapers",
    "newspaper",
    `subscribe<s> to <it>, read<s> <it> over breakfast, get<s> the news from <it>,
     start<s> the morning with <it>`,
    { spoken: "the <value> {Gazette|Courier|Herald|Chronicle}" },
  ),
  attribute(
    "Bicycles",
    "brand of bike",
    "ride<s> <it>, cycle<s> on <it>, pedal<s> around on <it>, <have> <it> for getting about",
    { spoken: "<a value> {bike|bicycle}" },
  ),
  attribute(
    "Game nights",
    "game",
    `play<s> <it> on game night, host<s> a weekly evening of <it>, bring<s> out <it> for games evenings,
     get<s> people together for <it> each week`,
    { values: GAMES },
  ),
  attribute(
    "Energy bills",
    "energy supplier",
    `get<s> electricity from <it>, buy<s> power from <it>, pay<s> the electricity bill to <it>,
     <have> an electricity contract with <it>`,
    { spoken: "<value> {Energy|Power|Utilities}" },
  ),
  attribute(
    "Choirs",
    "choir",
    "sing<s> with <it>, rehearse<s> with <it>, perform<s> with <it>, belong<s> to <it>",
    { spoken: "the <value> {Singers|Chorus|Choir}" },
  ),
  attribute(
    "Pharmacies",
    "pharmacy",
    `pick<s> up prescriptions at <it>, collect<s> medicines from <it>, get<s> refills from <it>,
     take<s> prescriptions to <it>`,
    { spoken: "<value> {Pharmacy|Chemists}" },
  ),
  attribute(
    "Cafés",
    "café",
    `get<s> the morning coffee at <it>, stop<s> for coffee at <it>, grab<s> a cup at <it> first thing,
     drop<s> into <it> for a cup`,
    { spoken: "<value> {Roasters|Coffee|Café}" },
  ),
  attribute(
    "Broadband",
    "internet provider",
    `get<s> broadband from <it>, <have> the house connected through <it>, pay<s> <it> for the wifi,
     get<s> online through <it>`,
    { spoken: "<value> {Fibre|Broadband|Connect}" },
  ),
  attribute(
    "Libraries",
    "library",
    `borrow<s> books from <it>, <have> a card for <it>, take<s> novels out of <it>,
     hold<s> a membership at <it>`,
    { spoken: "<value> Library" },
  ),
  attribute(
    "Swimming",
    "pool",
    "swim<s> at <it>, do<es> lengths at <it>, go<es> for a dip at <it>, swim<s> laps at <it>",
    { spoken: "<value> {Baths|Lido|Pool}" },
  ),
  attribute(
    "Bakeries",
    "bakery",
    `buy<s> bread from <it>, get<s> fresh loaves at <it>, pick<s> up loaves at <it>,
     go<es> to <it> for bread`,
    { spoken: "<value> {Bakery|Bakehouse}" },
  ),
  attribute(
    "Opticians",
    "optician",
    `get<s> eye tests at <it>, buy<s> glasses from <it>, go<es> to <it> for sight checks,
     get<s> spectacles from <it>`,
    { spoken: "<value> {Optical|Eyecare|Opticians}" },
  ),
];
