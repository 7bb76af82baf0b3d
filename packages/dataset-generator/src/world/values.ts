import { words } from "../engine/english.js";

// The answers to questions. No word is in two lists or anywhere in the grammar, so that an answer
// which names one has named that value and nothing else.

export const CITIES = words(`
  Ghent, Porto, Leipzig, Tallinn, Bologna, Utrecht, Bergen, Graz, Nantes, Bilbao, Krakow, Ljubljana,
  Aarhus, Dundee, Galway, Tampere, Brno, Trieste, Winnipeg, Halifax, Tucson, Spokane, Hobart, Dunedin,
  Sapporo, Busan, Cusco, Mombasa, Windhoek, Tbilisi, Izmir, Pune, Recife, Oaxaca, Lausanne, Vilnius`);
export const CARS = words(`
  Skoda, Volvo, Subaru, Peugeot, Mazda, Renault, Hyundai, Toyota, Nissan, Citroen, Suzuki, Honda, Audi,
  Lexus, Dacia, Opel, Buick, Mitsubishi, Chevrolet, Saab, Isuzu, Lancia, Kia, Chrysler, Daihatsu, Acura`);
export const SURNAMES = words(`
  Okafor, Lindqvist, Nakamura, Castellano, Abernathy, Petrov, Haddad, Kowalski, Delacroix, Banerjee,
  Fitzgerald, Mbeki, Novak, Oyelaran, Quintero, Rasmussen, Szabo, Takahashi, Underhill, Vasquez,
  Whitlock, Yilmaz, Zielinski, Moreau, Eriksen, Gallagher, Iyer, Jansen, Lombardi, Marchetti`);
export const INSTRUMENTS = words(`
  cello, oboe, banjo, clarinet, accordion, mandolin, trombone, bassoon, ukulele, harp, viola, sitar,
  marimba, harmonica, tuba, dulcimer, piccolo, zither, lute, cornet, harpsichord, concertina, trumpet,
  xylophone`);
export const LANGUAGES = words(`
  Portuguese, Swahili, Finnish, Korean, Hungarian, Welsh, Tagalog, Icelandic, Catalan, Urdu, Czech,
  Estonian, Yoruba, Tamil, Basque, Latvian, Romanian, Norwegian, Amharic, Bulgarian, Croatian, Armenian,
  Bengali, Lithuanian`);
export const DOGS = words(`
  beagle, whippet, dachshund, poodle, greyhound, samoyed, dalmatian, corgi, husky, schnauzer, pug,
  chihuahua, rottweiler, vizsla, akita, basenji, labrador, saluki, papillon, weimaraner, doberman,
  bloodhound`);
export const SPORTS = words(`
  badminton, netball, volleyball, lacrosse, handball, cricket, hockey, rugby, softball, pickleball,
  basketball, croquet, futsal, dodgeball, korfball, padel, baseball, snooker, petanque, racquetball`);
export const GAMES = words(`
  backgammon, cribbage, mahjong, canasta, Scrabble, dominoes, chess, rummy, euchre, pinochle, mancala,
  shogi, whist, Catan, Carcassonne, Yahtzee, Boggle, Othello, Pictionary, Stratego`);

export const OUTINGS = words(`
  kayaking, surfing, skiing, snorkelling, canoeing, abseiling, orienteering, paragliding, geocaching,
  snowshoeing, bouldering, sailing, hiking, fishing, caving, rafting, tobogganing, beachcombing`);
export const HOBBIES = words(`
  birdwatching, knitting, juggling, beekeeping, whittling, foraging, skateboarding, stargazing,
  crocheting, weaving, rollerblading, bookbinding, yodelling, glassblowing, sculpting, busking`);
export const COUNTRIES = words(`
  Peru, Morocco, Vietnam, Slovakia, Uruguay, Nepal, Senegal, Malta, Ecuador, Mongolia, Botswana, Laos,
  Cyprus, Belize, Oman, Fiji, Ghana, Bhutan, Panama, Tunisia`);
export const HERBS = words(`
  basil, thyme, dill, oregano, tarragon, chervil, marjoram, parsley, lovage, borage, fennel, lavender,
  lemongrass, hyssop, rosemary, caraway`);
export const BIRDS = words(`
  kingfisher, puffin, osprey, curlew, nuthatch, cormorant, woodpecker, lapwing, buzzard, gannet, hoopoe,
  pelican, egret, cuckoo, avocet, waxwing`);
export const BAKES = words(`
  focaccia, brioche, baklava, strudel, shortbread, panettone, ciabatta, gingerbread, challah, stollen,
  biscotti, cornbread, babka, flapjack, pavlova, clafoutis`);
export const FLOWERS = words(`
  tulip, peony, dahlia, orchid, freesia, sunflower, carnation, hyacinth, daffodil, gardenia, camellia,
  magnolia, hydrangea, marigold, anemone, zinnia`);
export const CHEESES = words(`
  gouda, brie, stilton, manchego, halloumi, feta, camembert, gorgonzola, pecorino, emmental, roquefort,
  cheddar, taleggio, provolone, burrata, havarti`);
export const FRUITS = words(`
  mango, papaya, apricot, lychee, guava, nectarine, pomegranate, persimmon, pineapple, quince, kiwi,
  tangerine, watermelon, plum, grapefruit, kumquat`);
export const TEAS = words(`
  oolong, rooibos, chamomile, matcha, peppermint, darjeeling, sencha, assam, hibiscus, lapsang, ceylon,
  genmaicha, hojicha, nettle, keemun, verbena`);
export const CUISINES = words(`
  Thai, Lebanese, Ethiopian, Mexican, Japanese, Greek, Turkish, Jamaican, Malaysian, Persian, Sicilian,
  Cantonese, Cuban, Brazilian, Cajun, Indonesian`);
export const COMPOSERS = words(`
  Brahms, Debussy, Sibelius, Vivaldi, Chopin, Mahler, Ravel, Haydn, Grieg, Schubert, Elgar, Puccini,
  Liszt, Verdi, Satie, Purcell`);
