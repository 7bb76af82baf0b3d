import { words } from "../../engine/english.js";
import type { Theme } from "./theme.js";

export const LEISURE_THEMES: readonly Theme[] = [
  {
    topic: "Curiosity",
    things: words("tides, rainbows, black holes, vaccines, magnets, glaciers, volcanoes, eclipses"),
    openers: [
      "I fell down a rabbit hole about <thing> {last night|on the train}.",
      "I realised I can't explain <thing> to a child. Where should I start?",
      "I half watched a documentary on <thing> and now I {have questions|want more}.",
      "what's a {painless|good} way to read up on <thing>?",
    ],
    replies: [
      "A short animated explainer is a good way into <thing>, and the details can come later.",
      "There's a lot to <thing>. Pick one puzzle about them and we can work through it.",
      "Children's science books are {surprisingly|oddly} good on <thing>.",
      "Try sketching how you think <thing> work, and the gaps will show you what to read.",
    ],
  },
  {
    topic: "Weather",
    things: words("drizzle, fog, wind, heat, frost, humidity, sleet, gloom"),
    openers: [
      "this <thing> is {getting to me|something else}.",
      "the <thing> outside has {scuppered|wrecked} my plans. What now?",
      "I'm hiding indoors from the <thing>{ today|}.",
      "suggest something to do while the <thing> lasts.",
    ],
    replies: [
      "The <thing> is a fine excuse for {a film|a jigsaw} and a blanket.",
      "With luck the <thing> will pass soon. Meanwhile, {ring someone|sort out a drawer}?",
      "You could wait out the <thing> with a {long|good} book.",
      "Let the <thing> win for today and do something small and cosy.",
    ],
  },
  {
    topic: "Presents",
    things: words(
      "teenager, new parent, retiring teacher, toddler, dinner host, student, grandparent",
    ),
    openers: [
      "what's a {decent|safe} present for <a thing>?",
      "I have to find a gift for <a thing> and I'm {stumped|out of ideas}.",
      "any {cheap|last-minute} gift ideas for <a thing>?",
      "what would <a thing> actually like to be given?",
    ],
    replies: [
      "For <a thing>, a nicer version of something used daily rarely misses.",
      "An outing together often beats an object, even for <a thing>.",
      "A well-chosen book with a note inside suits almost any <thing>.",
      "Something {homemade|edible} tends to go down well with <a thing>.",
    ],
  },
  {
    topic: "Packing",
    things: words(
      "wedding, conference, city break, camping trip, sleeper train, reunion, beach holiday",
    ),
    openers: [
      "what do people always forget to pack for <a thing>?",
      "is one small bag {realistic|enough} for <a thing>?",
      "a neighbour wants my packing tips for <a thing>, and I have none.",
      "how would you pack {light|in a hurry} for <a thing>?",
    ],
    replies: [
      "For <a thing>, comfortable shoes and a spare cable matter most.",
      "Lay out everything for the <thing>, then put half of it back.",
      "Roll the clothes, and keep the essentials for the <thing> in an outside pocket.",
      "Layers and earplugs will get anyone through <a thing>.",
    ],
  },
  {
    topic: "Photography",
    things: words("sunset, moving train, campfire, night sky, crowded street, cat, waterfall"),
    openers: [
      "why do my photos of <a thing> come out {blurry|so flat}?",
      "any tips for photographing <a thing> with just a phone?",
      "I took {dozens of|endless} shots of <a thing> and they're all rubbish.",
      "how do professionals make <a thing> look so {good|dramatic}?",
    ],
    replies: [
      "Brace the phone on something solid and tap to focus on the <thing>.",
      "Try lowering the exposure a little when you shoot <a thing>.",
      "Put the <thing> off-centre, and find something for the foreground.",
      "Mostly it's light and patience, so come back to the <thing> at another hour.",
    ],
  },
  {
    topic: "Films",
    things: words("thriller, western, musical, comedy, heist film, period drama, ghost story"),
    openers: [
      "I dozed off halfway through <a thing> {last night|on the sofa}.",
      "I just watched <a thing> with the most {baffling|ridiculous} ending.",
      "why is every <thing> so {long|loud} nowadays?",
      "I can't decide whether tonight calls for <a thing> or an early night.",
    ],
    replies: [
      "A good <thing> earns its running time, and plenty don't.",
      "That's the gamble with <a thing>. The older ones are often tighter.",
      "An editor with a firm hand would improve many <a thing>.",
      "<A thing> will keep until you're properly in the mood.",
    ],
  },
  {
    topic: "History",
    things: words(
      "the printing press, the silk trade, early railways, the moon landings, medieval castles, the telegraph",
    ),
    openers: [
      "I got talking to a stranger about <thing> {in a queue|on the bus}.",
      "I'm supposed to help with homework on <thing> and I'm {rusty|clueless}.",
      "there was a quiz question on <thing> and I {froze|embarrassed myself}.",
      "a podcast on <thing> kept me up far too late.",
    ],
    replies: [
      "The story of <thing> is full of odd characters, which makes it easy to remember.",
      "A timeline on a single page is the quickest way to get a grip on <thing>.",
      "It's a rich subject. Eyewitness accounts of <thing> are especially good.",
      "Once you start on <thing>, it connects to nearly everything else.",
    ],
  },
  {
    topic: "Habits",
    things: words("stretching, journalling, flossing, meditating, sketching, drinking more water"),
    openers: [
      "how long before <thing> {feels automatic|turns into a habit}?",
      "everyone keeps telling me about the wonders of <thing>.",
      "is there any point to <thing> if it's only for a minute a day?",
      "I read an article on <thing> and felt {vaguely guilty|briefly inspired}.",
    ],
    replies: [
      "Tie <thing> to something you already do, and keep it tiny at first.",
      "With <thing>, a little every day beats a heroic effort now and then.",
      "Try <thing> for a fortnight and judge for yourself.",
      "Missing a day of <thing> matters far less than picking it up again.",
    ],
  },
];
