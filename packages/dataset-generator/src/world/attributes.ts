import { words } from "../engine/english.js";

/** Something of which a person has one at a time, such as a city or a dentist. */
export interface Attribute {
  /** The subject that its conversations are filed under. */
  readonly topic: string;
  /** As in "changed dentists". */
  readonly plural: string;
  /** As in "which dentist". */
  readonly noun: string;
  /** Ways to say that someone has it, with `<s>`, `<es>` or `<have>` to agree. Two per version. */
  readonly predicates: readonly string[];
  /** How a value is spoken of, such as `Dr <value>`. Default: bare. */
  readonly spoken?: string;
  /** Absent when the values are coined names. */
  readonly values?: readonly string[];
}

const CITIES = words(`
  Ghent, Porto, Leipzig, Tallinn, Bologna, Utrecht, Bergen, Graz, Nantes, Bilbao, Krakow, Ljubljana,
  Aarhus, Dundee, Galway, Tampere, Brno, Trieste, Winnipeg, Halifax, Tucson, Spokane, Hobart, Dunedin,
  Sapporo, Busan, Cusco, Mombasa, Windhoek, Tbilisi, Izmir, Pune, Recife, Oaxaca, Lausanne, Vilnius`);
const CARS = words(`
  Skoda, Volvo, Subaru, Peugeot, Mazda, Renault, Hyundai, Toyota, Nissan, Citroen, Suzuki, Honda, Audi,
  Lexus, Dacia, Opel, Buick, Mitsubishi, Chevrolet, Saab, Isuzu, Lancia, Kia, Chrysler, Daihatsu, Acura`);
const SURNAMES = words(`
  Okafor, Lindqvist, Nakamura, Castellano, Abernathy, Petrov, Haddad, Kowalski, Delacroix, Banerjee,
  Fitzgerald, Mbeki, Novak, Oyelaran, Quintero, Rasmussen, Szabo, Takahashi, Underhill, Vasquez,
  Whitlock, Yilmaz, Zielinski, Moreau, Eriksen, Gallagher, Iyer, Jansen, Lombardi, Marchetti`);
const INSTRUMENTS = words(`
  cello, oboe, banjo, clarinet, accordion, mandolin, trombone, bassoon, ukulele, harp, viola, sitar,
  marimba, harmonica, tuba, dulcimer, piccolo, zither, lute, cornet, harpsichord, concertina, trumpet,
  xylophone`);
const LANGUAGES = words(`
  Portuguese, Swahili, Finnish, Korean, Hungarian, Welsh, Tagalog, Icelandic, Catalan, Urdu, Czech,
  Estonian, Yoruba, Tamil, Basque, Latvian, Romanian, Norwegian, Amharic, Bulgarian, Croatian, Armenian,
  Bengali, Lithuanian`);
const DOGS = words(`
  beagle, whippet, dachshund, poodle, greyhound, samoyed, dalmatian, corgi, husky, schnauzer, pug,
  chihuahua, rottweiler, vizsla, akita, basenji, labrador, saluki, papillon, weimaraner, doberman,
  bloodhound`);
const SPORTS = words(`
  badminton, netball, volleyball, lacrosse, handball, cricket, hockey, rugby, softball, pickleball,
  basketball, croquet, futsal, dodgeball, korfball, padel, baseball, snooker, petanque, racquetball`);
const GAMES = words(`
  backgammon, cribbage, mahjong, canasta, Scrabble, dominoes, chess, rummy, euchre, pinochle, mancala,
  shogi, whist, Catan, Carcassonne, Yahtzee, Boggle, Othello, Pictionary, Stratego`);

function attribute(
  [topic, noun, plural]: readonly [string, string, string],
  predicates: string,
  rest: Pick<Attribute, "spoken" | "values"> = {},
): Attribute {
  return { topic, noun, plural, predicates: words(predicates), ...rest };
}

export const ATTRIBUTES: readonly Attribute[] = [
  attribute(
    ["Where people live", "city", "cities"],
    "live<s> in <it>, <have> a home in <it>, call<s> <it> home, reside<s> in <it>",
    { values: CITIES },
  ),
  attribute(
    ["Jobs", "company", "jobs"],
    "work<s> for <it>, <have> a job at <it>, draw<s> a salary from <it>, earn<s> a living at <it>",
    { spoken: "<value> {Labs|Logistics|Systems|Analytics|Engineering}" },
  ),
  attribute(
    ["Cars", "make of car", "cars"],
    "drive<s> <it>, own<s> <it>, get<s> around in <it>, keep<s> <it> in the garage",
    { spoken: "<a value>", values: CARS },
  ),
  attribute(
    ["Dentists", "dentist", "dentists"],
    `see<s> <it> for dental check-ups, go<es> to <it> for dental work, trust<s> <it> with fillings,
     visit<s> <it> for toothaches`,
    { spoken: "Dr <value>", values: SURNAMES },
  ),
  attribute(
    ["Banking", "bank", "banks"],
    `bank<s> with <it>, <have> a bank account at <it>, keep<s> money at <it>,
     do<es> the everyday banking with <it>`,
    { spoken: "<value> {Savings|Mutual|Trust}" },
  ),
  attribute(
    ["Making music", "instrument", "instruments"],
    "play<s> <it>, practise<s> <it>, make<s> music on <it>, take<s> music lessons on <it>",
    { spoken: "the <value>", values: INSTRUMENTS },
  ),
  attribute(
    ["Languages", "language", "languages"],
    `take<s> evening classes in <it>, <have> a tutor for <it>, learn<s> <it> after work,
     get<s> weekly lessons in <it>`,
    { values: LANGUAGES },
  ),
  attribute(
    ["Gyms", "gym", "gyms"],
    "work<s> out at <it>, train<s> at <it>, lift<s> weights at <it>, exercise<s> at <it>",
    { spoken: "<value> {Fitness|Athletic|Gym}" },
  ),
  attribute(
    ["Phone plans", "mobile network", "mobile networks"],
    `<have> a phone contract with <it>, get<s> mobile service from <it>, pay<s> <it> for calls and data,
     use<s> a SIM from <it>`,
    { spoken: "<value> {Mobile|Telecom|Wireless}" },
  ),
  attribute(
    ["Dogs", "breed of dog", "dogs"],
    "<have> <it> as a pet, walk<s> <it> every morning, look<s> after <it>, share<s> the sofa with <it>",
    { spoken: "<a value>", values: DOGS },
  ),
  attribute(
    ["Football", "football club", "football clubs"],
    "support<s> <it>, cheer<s> for <it>, <have> a season ticket for <it>, follow<s> <it> on match days",
    { spoken: "<value> {Rovers|United|Wanderers|Albion}" },
  ),
  attribute(
    ["Volunteering", "charity", "charities"],
    `volunteer<s> for <it>, help<s> out at <it>, give<s> spare time to <it>,
     do<es> unpaid shifts for <it>`,
    { spoken: "the <value> {Foundation|Fund|Mission}" },
  ),
  attribute(
    ["Insurance", "insurer", "insurers"],
    `<have> home insurance with <it>, insure<s> the house with <it>, pay<s> premiums to <it>,
     hold<s> a policy with <it>`,
    { spoken: "<value> {Assurance|Insurance|General}" },
  ),
  attribute(
    ["Groceries", "supermarket", "supermarkets"],
    `buy<s> groceries at <it>, do<es> the weekly shop at <it>, stock<s> up on food at <it>,
     get<s> groceries from <it>`,
    { spoken: "<value> {Market|Foods|Stores}" },
  ),
  attribute(
    ["Haircuts", "salon", "salons"],
    `get<s> haircuts at <it>, go<es> to <it> for haircuts, book<s> a trim at <it> every month,
     see<s> a stylist at <it>`,
    { spoken: "<value> {Hair|Studio|Salon}" },
  ),
  attribute(
    ["Sport", "sport", "sports"],
    `play<s> <it> in a league, compete<s> in <it>, go<es> to practice for <it>,
     turn<s> out for a local side in <it>`,
    { values: SPORTS },
  ),
  attribute(
    ["Newspapers", "newspaper", "newspapers"],
    `subscribe<s> to <it>, read<s> <it> over breakfast, get<s> the news from <it>,
     <have> <it> delivered`,
    { spoken: "the <value> {Gazette|Courier|Herald|Chronicle}" },
  ),
  attribute(
    ["Bicycles", "brand of bike", "bikes"],
    "ride<s> <it>, cycle<s> on <it>, pedal<s> around on <it>, keep<s> <it> in the bike shed",
    { spoken: "<a value> {bike|bicycle}" },
  ),
  attribute(
    ["Game nights", "game", "games"],
    `play<s> <it> on game night, host<s> a weekly evening of <it>, meet<s> friends for <it> on Fridays,
     get<s> people together for <it> each week`,
    { values: GAMES },
  ),
  attribute(
    ["Energy bills", "energy supplier", "energy suppliers"],
    `get<s> electricity from <it>, buy<s> power from <it>, pay<s> <it> for gas and electric,
     <have> an energy contract with <it>`,
    { spoken: "<value> {Energy|Power|Utilities}" },
  ),
  attribute(
    ["Choirs", "choir", "choirs"],
    "sing<s> with <it>, rehearse<s> with <it>, perform<s> with <it>, belong<s> to <it>",
    { spoken: "the <value> {Singers|Chorus|Choir}" },
  ),
  attribute(
    ["Pharmacies", "pharmacy", "pharmacies"],
    `pick<s> up prescriptions at <it>, collect<s> medicines from <it>, get<s> refills from <it>,
     take<s> prescriptions to <it>`,
    { spoken: "<value> {Pharmacy|Chemists}" },
  ),
  attribute(
    ["Cafés", "café", "cafés"],
    `get<s> the morning coffee at <it>, stop<s> for coffee at <it>, grab<s> a daily espresso at <it>,
     start<s> each day at <it>`,
    { spoken: "<value> {Roasters|Coffee|Café}" },
  ),
  attribute(
    ["Broadband", "internet provider", "internet providers"],
    `get<s> broadband from <it>, <have> home internet with <it>, pay<s> <it> for the wifi,
     rent<s> a router from <it>`,
    { spoken: "<value> {Fibre|Broadband|Connect}" },
  ),
  attribute(
    ["Libraries", "library", "libraries"],
    `borrow<s> books from <it>, <have> a library card for <it>, take<s> novels out of <it>,
     use<s> the reading room at <it>`,
    { spoken: "<value> Library" },
  ),
  attribute(
    ["Swimming", "pool", "pools"],
    "swim<s> at <it>, do<es> lengths at <it>, go<es> for a dip at <it>, swim<s> laps at <it>",
    { spoken: "<value> {Baths|Lido|Pool}" },
  ),
  attribute(
    ["Bakeries", "bakery", "bakeries"],
    `buy<s> bread from <it>, get<s> fresh loaves at <it>, queue<s> for pastries at <it>,
     order<s> sourdough from <it>`,
    { spoken: "<value> {Bakery|Bakehouse}" },
  ),
  attribute(
    ["Opticians", "optician", "opticians"],
    `get<s> eye tests at <it>, buy<s> glasses from <it>, order<s> lenses from <it>,
     go<es> to <it> for eye exams`,
    { spoken: "<value> {Optical|Eyecare|Opticians}" },
  ),
];
